"""The features of a move, for the move prior. Compiled like `_board`.

A move has one feature in each of `GROUPS` groups. A feature is a number of up to 12 bits, and has
a weight for each kind of piece that is placed or that tops the spread. All are in the mover's view,
and mean the same on every size. Networks store the weights in this order, so it must not change.
"""

import boardgames.tak._board as core
import boardgames.tak.engine._spreads as spreads
from boardgames.tak._board import Board
from boardgames.tak._codes import NO_MOVE, zeros
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._prior import GROUPS, Prior
from boardgames.tak.engine._roads import RoadInfo

# The board is copied to a grid with a margin of two squares. A cell has its top piece in bits 0
# to 2, and how many friends that piece could carry in bits 16 to 18.
_ROW = 16
_OFF_THE_BOARD = 1
_PHASES = [0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 7]


def _offsets() -> list[int]:
    ranks = [8 * abs(one // 8 - other // 8) for one in range(64) for other in range(64)]
    return [ranks[pair] + abs(pair % 8 - pair // 64 % 8) for pair in range(64 * 64)] + [0] * 64


# For each pair of squares, how many ranks and files they lie apart. The last row is for no square.
_OFFSETS = _offsets()


def _cell(square: int) -> int:
    return square + (square & 56) + 2 * _ROW + 2


def flats_gained(node: Node, move: int) -> int:
    """By how much a spread changes the mover's lead in flats."""
    side, square, drops = node.board.side, move & 63, move >> 8
    held, path = core.PIECES_CARRIED[drops], spreads.touched(move) ^ (core.ONE << square)
    own = core.SQUARES_COVERED[spreads.own_drops(node.board, side, square, drops)]
    gain = 2 * own - core.SQUARES_COVERED[drops] - 1
    is_own_left = (node.board.stacks[square] >> held) & 1 == side
    gain += (node.board.heights[square] > held) * (2 * is_own_left - 1)
    gain += core.count(node.info.pieces[side ^ 1] & path)
    return gain - core.count(node.info.pieces[side] & path)


def _offset_row(move: int) -> int:
    return 64 * (64 if move == NO_MOVE else spreads.end_square(move))


def _offset_kind(move: int) -> int:
    return 64 * (4 if move == NO_MOVE else 3 if move > 255 else move >> 6)


def _centrality(square: int, size: int) -> int:
    rank, file = square >> 3, square & 7
    return 4 * min(rank, size - 1 - rank) + min(file, size - 1 - file)


def _urgency(info: RoadInfo, seat: int, squares: int) -> int:
    """From 0 to 3, how short a road of this seat runs through one of the squares."""
    return (
        (squares & info.near_squares[seat] != 0)
        + (squares & info.threat_squares[seat] != 0)
        + (squares & info.winning_squares[seat] != 0)
    )


def _axes(info: RoadInfo, seat: int, square: int) -> int:
    """For each axis, whether the seat's pieces join the square to an edge."""
    across = info.edge_reach[8 * seat] | info.edge_reach[8 * seat + 1]
    upward = info.edge_reach[8 * seat + 2] | info.edge_reach[8 * seat + 3]
    return 2 * ((across >> square) & 1) + ((upward >> square) & 1)


def _contents(board: Board, square: int) -> int:
    height, owner = board.heights[square], board.stacks[square] & 1
    kind = board.top_kind(square)
    theirs = owner != board.side
    others = (board.stacks[square] >> 1) ^ (255 if owner == 0 else 0)
    friends = core.SQUARES_COVERED[others & ((1 << (min(height, board.size) - 1)) - 1)]
    stack = (height > 1) * (1 + 3 * theirs + min(friends, 2))
    return (2 + 3 * theirs + kind) | (stack << 16)


class MoveFeatures:
    """Describes the moves of one node at a time.

    Attributes:
        indexes: Where the weights of the last move's features start.
        kind: What to add to each of those.
    """

    def __init__(self) -> None:
        self.kind = self.square = self.distances = self.phase = self.race = 0
        self.last_row = self.last_kind = self.own_row = self.own_kind = 0
        if not core.COMPILED:
            self.indexes = zeros(GROUPS)
            self.grid = zeros(12 * _ROW)

    def set_up(self, node: Node) -> None:
        side = node.board.side
        for index in range(12 * _ROW):
            self.grid[index] = _OFF_THE_BOARD
        squares = node.empty()
        while squares:
            self.grid[_cell(core.first_square(squares))] = 0
            squares &= squares - 1
        squares = node.board.tops[0] | node.board.tops[1]
        while squares:
            square = core.first_square(squares)
            squares &= squares - 1
            self.grid[_cell(square)] = _contents(node.board, square)
        danger = min(node.info.distance[side ^ 1], 3) if node.threat == NO_MOVE else 0
        self.distances = 4 * (node.info.distance[side] - 1) + danger
        own = _PHASES[min(node.pieces_left(side), 26)]
        other = _PHASES[min(node.pieces_left(side ^ 1), 26)]
        self.phase = min(own, other)
        # The lead in flats, the phase, and who is nearer to ending the game: 9 bits.
        lead = max(-7, min(node.lead(), 8)) + 7
        self.race = 32 * lead + 4 * self.phase + 2 * (own < other) + (own > other)
        self.last_row, self.last_kind = _offset_row(node.move), _offset_kind(node.move)
        self.own_row = _offset_row(node.earlier_move)
        self.own_kind = _offset_kind(node.earlier_move)
        self.square = -1

    def describe(self, node: Node, move: int, gain: int) -> None:
        """`gain` is a spread's `flats_gained`."""
        if move > 255:
            self._describe_spread(node, move, max(-3, min(gain, 4)) + 3)
            self.square = -1
            return
        self.kind = move >> 6
        if self.square != move & 63:  # The placements on a square share their features.
            self.square = move & 63
            self._describe_placement(node, move & 63)

    def logit(self, prior: Prior) -> int:
        """Of the move that was described last, times `PRIOR_SCALE`."""
        total = 0
        for group in range(GROUPS):
            total += prior.table[self.indexes[group] + self.kind]
        return total

    def _set(self, group: int, feature: int) -> None:
        self.indexes[group % GROUPS] = (group << 14) + 4 * feature

    def _from_last_move(self, square: int) -> int:
        """That move's kind, and where the square lies from its end: 9 bits."""
        return self.last_kind + _OFFSETS[self.last_row + square]

    def _from_own_move(self, square: int) -> int:
        return self.own_kind + _OFFSETS[self.own_row + square]

    def _around(self, square: int, step: int, other_step: int) -> int:
        """Four cells, two steps either way: their tops in 12 bits, and their stacks from bit 16."""
        at = _cell(square)
        first = self.grid[at + step] | (self.grid[at - step] << 3)
        return first | (self.grid[at + other_step] << 6) | (self.grid[at - other_step] << 9)

    def _describe_placement(self, node: Node, square: int) -> None:
        side, bit = node.board.side, core.ONE << square
        neighbors = self._around(square, 1, _ROW)
        self._set(0, neighbors & 4095)
        self._set(1, neighbors >> 16)
        self._set(2, self._around(square, _ROW + 1, _ROW - 1) & 4095)
        self._set(3, self._around(square, 2, 2 * _ROW) & 4095)
        own = 4 * _urgency(node.info, side, bit) + _axes(node.info, side, square)
        other = 4 * _urgency(node.info, side ^ 1, bit) + _axes(node.info, side ^ 1, square)
        self._set(4, 256 * self.distances + 16 * own + other)
        self._set(5, 16 * self.phase + _centrality(square, node.board.size))
        self._set(6, self._from_last_move(square))
        self._set(7, self._from_own_move(square))
        self._set(8, self.race)

    def _describe_spread(self, node: Node, move: int, gain: int) -> None:
        side, origin, end, drops = node.board.side, move & 63, spreads.end_square(move), move >> 8
        self.kind = node.board.top_kind(origin)
        held, covered = core.PIECES_CARRIED[drops], core.SQUARES_COVERED[drops]
        left = node.board.heights[origin] - held
        path, after = spreads.touched(move), spreads.road_after(node.board, side, move)
        before, theirs = node.info.pieces[side], node.info.pieces[side ^ 1]
        # Less the origin if it is left empty, and the end if a wall lands there.
        no_road = ((core.ONE * (left == 0)) << origin) | (
            (core.ONE * (self.kind == core.WALL)) << end
        )
        theirs_after = path & ~after & ~no_road
        uncovered = (left != 0) + ((theirs_after >> origin) & 1)
        self._set(9, 256 * min(held, 7) + 32 * gain + 4 * min(covered, 7) + uncovered)

        first, last = self.grid[_cell(origin)], self.grid[_cell(end)]
        is_short = 64 * (covered == 1) + 128 * (left == 0)
        self._set(10, 256 * (first >> 16) + is_short + 8 * (last >> 16) + (last & 7))
        on_last = held - core.PIECES_CARRIED[drops ^ (1 << (held - 1))]
        beneath = (node.board.stacks[origin] >> 1) & 1 == side if on_last > 1 else 2 + (last & 7)
        heights = 16 * min(node.board.heights[end], 3) + 4 * min(left, 3) + min(on_last, 4) - 1
        self._set(11, 256 * beneath + 64 * uncovered + heights)
        self._set(12, self._around(origin, 1, _ROW) & 4095)
        self._set(13, self._around(end, 1, _ROW) & 4095)

        own = 4 * _urgency(node.info, side, after & ~before)
        own += _urgency(node.info, side, before & ~after)
        other = 4 * _urgency(node.info, side ^ 1, theirs & path & ~theirs_after)
        other += _urgency(node.info, side ^ 1, core.ONE << end)
        self._set(14, 256 * self.distances + 16 * own + other)
        self._set(15, 8 * self._from_last_move(end) + (last & 7))
        self._set(16, 8 * self._from_own_move(origin) + gain)
        self._set(17, 8 * self.race + gain)
