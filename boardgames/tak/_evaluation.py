"""A hand-written estimate of who is ahead, in hundredths of a flat. Compiled like `_board`."""

import boardgames.tak._board as core
from boardgames.tak._board import Board

_FLAT_WORTH = 100
_WALL_WORTH = 45
_CAPSTONE_WORTH = 75
_INNER_SQUARE = 8
_OWN_STONE_BENEATH = 30
_CAPTIVE = 8
_SPAN = 6
_ROAD_IN_ONE = 1500
_TEMPO = 50


def road_placements(board: Board, seat: int) -> int:
    """The empty squares on which a flat of this seat would complete a road."""
    road = board.tops[seat] & ~board.walls
    last_file = core.FILE_A << (board.size - 1)
    last_rank = core.RANK_1 << (8 * (board.size - 1))
    across = core.beside(core.FILE_A, road) & core.beside(last_file, road)
    upward = core.beside(core.RANK_1, road) & core.beside(last_rank, road)
    return (across | upward) & board.squares & ~(board.tops[0] | board.tops[1])


def _spans(board: Board, seat: int) -> int:
    """The sum, over the seat's connected groups, of each group's span squared, less 1."""
    total = 0
    ungrouped = board.tops[seat] & ~board.walls
    while ungrouped:
        group = core.flood(core.ONE << core.first_square(ungrouped), ungrouped)
        ungrouped &= ~group
        files = 0
        ranks = 0
        for line in range(board.size):
            files += group & (core.FILE_A << line) != 0
            ranks += group & (core.RANK_1 << (8 * line)) != 0
        total += max(files, ranks) * max(files, ranks) - 1
    return total


def _stacks(board: Board, seat: int) -> int:
    """The worth of the stones that the seat could carry along under its top pieces."""
    total = 0
    owned = board.tops[seat]
    while owned:
        square = core.first_square(owned)
        owned &= owned - 1
        beneath = min(board.heights[square], board.size) - 1
        if beneath:
            black = core.count((board.stacks[square] >> 1) & ((core.ONE << beneath) - 1))
            own = black if seat else beneath - black
            total += own * _OWN_STONE_BENEATH + (beneath - own) * _CAPTIVE
    return total


def _worth(board: Board, seat: int) -> int:
    owned = board.tops[seat]
    inner = (board.squares >> 9) & (board.squares << 9) & board.squares
    inner &= ~(core.FILE_A | core.FILE_H)
    return (
        board.flats(seat) * _FLAT_WORTH
        + core.count(owned & board.walls) * _WALL_WORTH
        + core.count(owned & board.caps) * _CAPSTONE_WORTH
        + core.count(owned & inner) * _INNER_SQUARE
        + _stacks(board, seat)
        + _spans(board, seat) * _SPAN
    )


def mover_lead(board: Board, half_komi: int) -> int:
    """How far the seat to move is ahead."""
    side = board.side
    lead = _worth(board, side) - _worth(board, side ^ 1) + _TEMPO
    lead += 50 * half_komi if side else -50 * half_komi
    if board.phase == core.NORMAL_PLAY and road_placements(board, side):
        lead += _ROAD_IN_ONE
    return lead
