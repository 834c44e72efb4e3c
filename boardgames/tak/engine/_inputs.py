"""What the network is told about a board. Compiled like `_board`.

A board is a short list of *facts*: one for each stack, and five about the whole position. Each
fact stands for several *inputs*, which it shares with similar facts, so that rare ones are learned
too. Training works on inputs; play adds up each fact's weights once and keeps the sum.

An input is `128 * plane + 64 * seat + index`, so `^ 64` gives the other seat's view of it. In the
planes below `SQUARE_PLANES` the index is a square.
"""

import boardgames.tak._board as core
from boardgames.tak._board import Board
from boardgames.tak.engine._roads import Survey

SQUARE_PLANES = 20
INPUTS = 128 * (SQUARE_PLANES + 1)

# The kinds of fact start at these numbers. An empty square is fact 0, which has no inputs.
_RESERVE_FACTS = 64 * 6 * 128
_ROAD_FACTS = _RESERVE_FACTS + 2 * 128
_LEAD_FACTS = _ROAD_FACTS + 2 * 256
_LARGEST_LEAD = 16
FACTS = _LEAD_FACTS + 2 * _LARGEST_LEAD + 1

_DEEPEST = 6
_FEW_STONES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 28)


def stack_fact(board: Board, square: int) -> int:
    height = board.heights[square]
    if height == 0:
        return 0
    kind = ((board.walls >> square) & 1) + 2 * ((board.caps >> square) & 1)
    marker = 1 << min(height - 1, _DEEPEST)
    beneath = marker | ((board.stacks[square] >> 1) & (marker - 1))
    return 64 * (6 * beneath + 2 * kind + (board.stacks[square] & 1)) + square


def reserve_fact(board: Board, seat: int) -> int:
    left = min(board.stones[seat] + board.capstones[seat], 31)
    return _RESERVE_FACTS + 128 * seat + 4 * left + min(board.capstones[seat], 3)


def road_fact(board: Board, survey: Survey, seat: int, threatens: bool) -> int:
    junctions = survey.junctions[seat]
    blockers = board.walls | board.caps
    approaches = survey.approaches[seat] & ~(board.tops[0] | board.tops[1])
    fact = 256 * seat + 64 * (survey.distance[seat] - 1)
    if approaches:
        fact += 16 * min(core.count(approaches), 3)
    if junctions & ~blockers:
        fact += 8
    if junctions & board.walls:
        fact += 4
    if junctions & board.walls & core.grow(board.caps & board.tops[seat]):
        fact += 2
    return _ROAD_FACTS + fact + threatens


def white_lead(board: Board, half_komi: int) -> int:
    """By how many half flats White would win if the game ended now."""
    flats = ~(board.walls | board.caps)
    return 2 * (core.count(board.tops[0] & flats) - core.count(board.tops[1] & flats)) - half_komi


def lead_fact(board: Board, half_komi: int) -> int:
    lead = max(-_LARGEST_LEAD, min(white_lead(board, half_komi), _LARGEST_LEAD))
    return _LEAD_FACTS + _LARGEST_LEAD + lead


def facts_of(board: Board, survey: Survey, half_komi: int, threatened: bool) -> list[int]:
    """All the facts of a board whose game goes on."""
    facts = [stack_fact(board, square) for square in range(64) if board.heights[square]]
    for seat in range(2):
        facts.append(reserve_fact(board, seat))
        facts.append(road_fact(board, survey, seat, threatened and seat != board.side))
    return [*facts, lead_fact(board, half_komi)]


def inputs_of(fact: int) -> list[int]:
    """The inputs that a fact stands for. One that is listed twice counts twice."""
    if fact < _RESERVE_FACTS:
        beneath, top = divmod(fact // 64, 6)
        planes = _stack_planes(beneath, top // 2, top % 2) if beneath else []
        return [128 * plane + 64 * (top % 2) + fact % 64 for plane in planes]
    if fact < _ROAD_FACTS:
        seat, rest = divmod(fact - _RESERVE_FACTS, 128)
        indexes = [index for index, few in enumerate(_FEW_STONES) if rest // 4 <= few]
        indexes += [15] * (rest % 4)
    elif fact < _LEAD_FACTS:
        seat, rest = divmod(fact - _ROAD_FACTS, 256)
        indexes = [16 + nearer for nearer in range(3 - rest // 64)]
        indexes += [20 + approach for approach in range(rest // 16 % 4)]
        indexes += [24 + flag for flag in range(4) if (rest >> flag) & 1]
    else:
        lead = fact - _LEAD_FACTS - _LARGEST_LEAD
        seat, indexes = int(lead < 0), [32 + step for step in range(abs(lead))]
    return [128 * SQUARE_PLANES + 64 * seat + index for index in indexes]


def _stack_planes(beneath: int, kind: int, owner: int) -> list[int]:
    """The top piece; each friend or captive by its depth; and those again under a blocker."""
    captives = [int((beneath >> depth) & 1 != owner) for depth in range(beneath.bit_length() - 1)]
    planes = [kind, *[3 + 2 * depth + captive for depth, captive in enumerate(captives)]]
    if kind != core.FLAT:
        planes += [13 + 2 * kind + captive for captive in captives]
    if kind == core.CAPSTONE and captives[:1] == [0]:
        planes.append(19)
    return planes
