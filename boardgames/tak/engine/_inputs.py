"""The network's input features. Compiled like `_board`.

A board is a short list of *features*: one for the top four pieces of each stack, one for the next
three, five for the whole position, and the tactical ones. Each is factorized into *inputs* that it
shares with similar features, so that rare ones are learned too. Training works on inputs; play sums
each feature's weights once, when it loads a network.

An input is `128 * plane + 64 * seat + index`, so `^ 64` gives the other seat's view of it. In the
planes below `SQUARE_PLANES` the index is a square.
"""

import boardgames.tak._board as core
from boardgames.tak._board import Board
from boardgames.tak.engine._roads import RoadInfo
from boardgames.tak.engine._tactical_inputs import TACTICAL_FEATURES, TACTICAL_INPUTS

SQUARE_PLANES = 20
# Older networks have no tactical inputs.
BASIC_INPUTS = 128 * (SQUARE_PLANES + 1)
INPUTS = BASIC_INPUTS + 128 * (max(TACTICAL_INPUTS[len(TACTICAL_INPUTS) - 1]) // 64 + 1)

# The first number of each kind of feature. An empty square is feature 0, which has no inputs.
_DEEP_FEATURES = 64 * 6 * 16
_RESERVE_FEATURES = 2 * _DEEP_FEATURES
_ROAD_FEATURES = _RESERVE_FEATURES + 2 * 128
_LEAD_FEATURES = _ROAD_FEATURES + 2 * 256
_MAX_LEAD = 16
BASIC_FEATURES = _LEAD_FEATURES + 2 * _MAX_LEAD + 1
FEATURES = BASIC_FEATURES + TACTICAL_FEATURES

# A feature tells the owners of this many pieces beneath the top.
_DEPTHS = 3
_FEW_STONES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 28)


def stack_feature(board: Board, square: int) -> int:
    return _pieces_feature(board, square, 0) if board.heights[square] else 0


def is_deep(board: Board, square: int) -> bool:
    return board.heights[square] > 1 + _DEPTHS


def deep_feature(board: Board, square: int) -> int:
    return _DEEP_FEATURES + _pieces_feature(board, square, _DEPTHS) if is_deep(board, square) else 0


def _pieces_feature(board: Board, square: int, skipped: int) -> int:
    kind = board.top_kind(square)
    marker = 1 << min(board.heights[square] - 1 - skipped, _DEPTHS)
    beneath = marker | ((board.stacks[square] >> (1 + skipped)) & (marker - 1))
    return 64 * (6 * beneath + 2 * kind + (board.stacks[square] & 1)) + square


def reserve_feature(board: Board, seat: int) -> int:
    left = min(board.stones[seat] + board.capstones[seat], 31)
    return _RESERVE_FEATURES + 128 * seat + 4 * left + min(board.capstones[seat], 3)


def road_feature(board: Board, info: RoadInfo, seat: int, threatens: bool) -> int:
    winning_squares = info.winning_squares[seat]
    blockers = board.walls | board.caps
    threat_squares = info.threat_squares[seat] & ~(board.tops[0] | board.tops[1])
    feature = 256 * seat + 64 * (info.distance[seat] - 1)
    if threat_squares:
        feature += 16 * min(core.count(threat_squares), 3)
    if winning_squares & ~blockers:
        feature += 8
    if winning_squares & board.walls:
        feature += 4
    if winning_squares & board.walls & core.grow(board.caps & board.tops[seat]):
        feature += 2
    return _ROAD_FEATURES + feature + threatens


def white_lead(board: Board, half_komi: int) -> int:
    """By how many half flats White would win if the game ended now."""
    flats = ~(board.walls | board.caps)
    return 2 * (core.count(board.tops[0] & flats) - core.count(board.tops[1] & flats)) - half_komi


def lead_feature(board: Board, half_komi: int) -> int:
    lead = max(-_MAX_LEAD, min(white_lead(board, half_komi), _MAX_LEAD))
    return _LEAD_FEATURES + _MAX_LEAD + lead


def features_on(size: int, is_tactical: bool) -> list[int]:
    """All that a board of this size can have, with or without the tactical ones."""
    stacks = [n for n in range(_RESERVE_FEATURES) if n % 8 < size and n // 8 % 8 < size]
    return [*stacks, *range(_RESERVE_FEATURES, FEATURES if is_tactical else BASIC_FEATURES)]


def inputs_of(feature: int) -> list[int]:
    """The inputs that a feature activates. One that is listed twice counts twice."""
    if feature >= BASIC_FEATURES:
        number, seat = divmod(feature - BASIC_FEATURES, 2)
        return [
            BASIC_INPUTS + 128 * (n // 64) + 64 * seat + n % 64 for n in TACTICAL_INPUTS[number]
        ]
    if feature < _RESERVE_FEATURES:
        beneath, top = divmod(feature % _DEEP_FEATURES // 64, 6)
        skipped = _DEPTHS * (feature // _DEEP_FEATURES)
        planes = _stack_planes(beneath, top // 2, top % 2, skipped) if beneath else []
        return [128 * plane + 64 * (top % 2) + feature % 64 for plane in planes]
    if feature < _ROAD_FEATURES:
        seat, rest = divmod(feature - _RESERVE_FEATURES, 128)
        indexes = [index for index, few in enumerate(_FEW_STONES) if rest // 4 <= few]
        indexes += [15] * (rest % 4)
    elif feature < _LEAD_FEATURES:
        seat, rest = divmod(feature - _ROAD_FEATURES, 256)
        indexes = [16 + nearer for nearer in range(3 - rest // 64)]
        indexes += [20 + approach for approach in range(rest // 16 % 4)]
        indexes += [24 + flag for flag in range(4) if (rest >> flag) & 1]
    else:
        lead = feature - _LEAD_FEATURES - _MAX_LEAD
        seat, indexes = int(lead < 0), [32 + step for step in range(abs(lead))]
    return [128 * SQUARE_PLANES + 64 * seat + index for index in indexes]


def _stack_planes(beneath: int, kind: int, owner: int, skipped: int) -> list[int]:
    """The top piece; each friend or captive by its depth; and those again under a blocker."""
    captives = [int((beneath >> depth) & 1 != owner) for depth in range(beneath.bit_length() - 1)]
    planes = [] if skipped else [kind]
    planes += [3 + 2 * depth + captive for depth, captive in enumerate(captives, skipped)]
    if kind != core.FLAT:
        planes += [13 + 2 * kind + captive for captive in captives]
    if kind == core.CAPSTONE and captives[:1] == [0] and not skipped:
        planes.append(19)
    return planes
