"""Move generation and perft. Compiled like `_board`."""

from collections.abc import Callable
from typing import Any

import boardgames.tak._board as core
from boardgames.tak._board import Board
from boardgames.tak._codes import zeros

# A stack has at most 64 spreads for each of its pieces, and a square three placements.
MAX_MOVES = 64 * 170 + 3 * 64
_PERFT_POLL_EVERY = 1 << 8
# For each square and direction, the next square as a set; empty at the edge of an 8x8 board.
_NEXT = [
    1 << (8 * (rank + up) + file + right) if 0 <= rank + up < 8 and 0 <= file + right < 8 else 0
    for rank in range(8)
    for file in range(8)
    for up, right in ((1, 0), (-1, 0), (0, 1), (0, -1))
]


class MoveList:
    """A buffer for the moves of one board. Each search has its own, so threads share nothing."""

    def __init__(self) -> None:
        self.length = 0
        if not core.COMPILED:
            self.moves = zeros(MAX_MOVES)

    def fill(self, board: Board) -> None:
        """List the legal moves of a game that is not over: placements, then spreads."""
        self.length = 0
        self.add_placements(board)
        self.add_spreads(board)

    def add_placements(self, board: Board) -> None:
        opening = board.phase != core.NORMAL_PLAY
        flat = core.DOUBLE_FLAT if board.phase == core.DOUBLE_SWAP else core.FLAT
        has_stones = board.stones[board.side] > 0
        has_capstones = board.capstones[board.side] > 0
        length = self.length
        empty = board.squares & ~(board.tops[0] | board.tops[1])
        while empty:
            square = core.first_square(empty)
            empty &= empty - 1
            if opening or has_stones:
                self.moves[length] = square | (flat << 6)
                length += 1
            if has_stones and not opening:
                self.moves[length] = square | (core.WALL << 6)
                length += 1
            if has_capstones and not opening:
                self.moves[length] = square | (core.CAPSTONE << 6)
                length += 1
        self.length = length

    def add_spreads(self, board: Board) -> None:
        if board.phase != core.NORMAL_PLAY:
            return
        length = self.length
        stacks = board.tops[board.side]
        passable = board.squares & ~(board.walls | board.caps)
        while stacks:
            square = core.first_square(stacks)
            stacks &= stacks - 1
            carry = min(board.heights[square], board.size)
            if carry == 1 and not (board.caps >> square) & 1:  # By far the most common stack.
                for direction in range(4):
                    self.moves[length] = square | (direction << 6) | (1 << 8)
                    length += _NEXT[4 * square + direction] & passable != 0
                continue
            for direction in range(4):
                reach = board.reach(square, direction)
                flattens = reach < carry and board.can_flatten(square, direction, reach)
                if reach == 0 and not flattens:
                    continue
                for drops in range(1, 1 << carry):
                    self.moves[length] = square | (direction << 6) | (drops << 8)
                    most = reach + (flattens & core.ENDS_WITH_ONE[drops])
                    length += core.SQUARES_COVERED[drops] <= most
        self.length = length


class MoveTable:
    """The public move for each code, made on first use and then shared."""

    def __init__(self, make: Callable[[int], Any]) -> None:
        self.make = make
        self.known: list[Any] = [None] * 0x10000
        # A buffer is large, so it is reused. `pop` is atomic, so no two threads hold the same one.
        self.spare_buffers: list[MoveList] = []

    def move(self, code: int) -> Any:
        move = self.known[code & 0xFFFF]
        if move is None:
            move = self.known[code & 0xFFFF] = self.make(code)
        return move

    def legal_moves(self, board: Board) -> tuple[Any, ...]:
        return self.moves_ignoring_end(board) if board.ending() == core.GOING_ON else ()

    def take_buffer(self) -> MoveList:
        """The caller appends it to `spare_buffers` again."""
        try:
            return self.spare_buffers.pop()
        except IndexError:
            return MoveList()

    def moves_ignoring_end(self, board: Board) -> tuple[Any, ...]:
        codes = self.take_buffer()
        codes.fill(board)
        known, moves = self.known, [None] * codes.length
        for index in range(codes.length):
            move = known[codes.moves[index]]
            moves[index] = self.move(codes.moves[index]) if move is None else move
        self.spare_buffers.append(codes)
        return tuple(moves)


def threatens_road(board: Board) -> bool:
    """Whether the seat that is not to move could make a road, if it were."""
    turned = Board()
    turned.copy_from(board)
    turned.side ^= 1
    turned.phase = core.NORMAL_PLAY
    codes = MoveList()
    codes.fill(turned)
    child = Board()
    for index in range(codes.length):
        child.copy_from(turned)
        child.play(codes.moves[index])
        if child.has_road(turned.side):
            return True
    return False


class LeafCounter:
    """Perft, as a linked list with one counter for each ply.

    Compiled loops hold the interpreter lock, so `poll`, a Python function, is called now and
    then. That lets other threads run and Ctrl-C through.
    """

    def __init__(self, depth: int, play_leaves: bool, poll: Callable[[], object]) -> None:
        self.play_leaves = play_leaves
        self.poll = poll
        self.calls = 0
        self.codes = MoveList()
        self.child = Board()
        self.deeper = LeafCounter(depth - 1, play_leaves, poll) if depth > 1 else None

    def count(self, board: Board) -> int:
        if board.ending() != core.GOING_ON:
            return 0
        self.calls += 1
        if self.calls == _PERFT_POLL_EVERY:
            self.calls = 0
            self.poll()
        codes, child, deeper = self.codes, self.child, self.deeper
        codes.fill(board)
        if deeper is None and not self.play_leaves:
            return codes.length
        total = 0
        child.copy_from(board)
        for index in range(codes.length):
            child.play(codes.moves[index])
            if deeper is None:
                total += 1
            else:
                total += deeper.count(child)
            child.take_back(codes.moves[index], board)
        return total
