"""Observations and action masks, written straight from boards. Compiled like `_board`."""

from collections.abc import Callable
from typing import Any

import boardgames.tak._board as core
from boardgames.tak._board import Board
from boardgames.tak._codes import zeros
from boardgames.tak._movegen import MoveList, MoveTable
from boardgames.tak._primitives import Flags, Floats, flags_in, floats_in

_SHARED_PLANES = 7
# The komi that is written as one half.
_MIDDLE_KOMI = 4


class PlaneWriter:
    """The planes are those of docs/reference/encodings.md.

    Args:
        state_type: The states whose moves are those of their boards.
        size: The board's size.
        table: Lends the buffers for moves.
        moves: The move of each action number.
        full_reserves: White's stones and capstones at the start, then Black's.
        with_komi: Whether two last planes show the komi.
    """

    def __init__(
        self,
        state_type: Any,
        size: int,
        table: MoveTable,
        moves: list[Any],
        full_reserves: list[int],
        with_komi: bool,
    ) -> None:
        self.state_type = state_type
        self.size = size
        self.width = len(moves)
        self.stack_planes = 6 + 4 * self.size
        self.planes = self.stack_planes + _SHARED_PLANES + 2 * with_komi
        self.table = table
        if not core.COMPILED:
            self.full_reserves = zeros(4)
            vars(self)["action_after"] = zeros(0x10000)
        # For each move's code, one more than its action number, so that 0 can mean none.
        self.action_after: list[int]
        for action, move in enumerate(moves):
            self.action_after[move._code] = action + 1
        for index in range(4):
            self.full_reserves[index] = max(full_reserves[index], 1)

    def write_observations(
        self, views: list[Any], observations: Any, state_of: Callable[[Any], Any]
    ) -> None:
        length = self.size * self.size * self.planes
        numbers = floats_in(observations, len(views) * length)
        for row in range(len(views)):
            view = views[row]
            if type(view) is self.state_type:
                board = view._board
                seat = board.side
            else:
                board = state_of(view)._board
                seat = view.seat & 1
            self.write_board(numbers, row * length, board, seat, view.game.komi)

    def write_board(
        self, numbers: Floats, first: int, board: Board, seat: int, komi: float
    ) -> None:
        shared = first + self.stack_planes
        numbers[shared] = board.side == seat
        numbers[shared + 1] = seat
        numbers[shared + 2] = board.phase != core.NORMAL_PLAY
        for turn in range(2):
            owner = seat ^ turn
            at = shared + 3 + 2 * turn
            numbers[at] = min(board.stones[owner] / self.full_reserves[2 * owner], 1)
            numbers[at + 1] = min(board.capstones[owner] / self.full_reserves[2 * owner + 1], 1)
            lead = komi if owner else -komi
            if lead > 0 and self.planes > self.stack_planes + _SHARED_PLANES:
                numbers[shared + _SHARED_PLANES + turn] = lead / (lead + _MIDDLE_KOMI)
        at = first
        for rank in range(self.size):
            for file in range(self.size):
                self._write_stack(numbers, at, board, 8 * rank + file, seat)
                for plane in range(self.stack_planes, self.planes):
                    numbers[at + plane] = numbers[first + plane]
                at += self.planes

    def _write_stack(self, numbers: Floats, at: int, board: Board, square: int, seat: int) -> None:
        height = min(board.heights[square], 2 * self.size + 1)
        if height == 0:
            return
        owners = board.stacks[square]
        kind = board.top_kind(square)
        numbers[at + 2 * kind + ((owners & 1) ^ seat)] = 1
        for depth in range(1, height):
            numbers[at + 4 + 2 * depth + (((owners >> depth) & 1) ^ seat)] = 1

    def write_masks(self, views: list[Any], masks: Any) -> list[int]:
        """Returns the rows that it leaves, since the board does not tell their actions."""
        flags, others = flags_in(masks, len(views) * self.width), []
        codes = self.table.take_buffer()
        for row in range(len(views)):
            if self._list_moves(views[row], codes):
                self.write_mask(flags, row * self.width, codes)
            else:
                others.append(row)
        self.table.spare_buffers.append(codes)
        return others

    def write_mask(self, flags: Flags, first: int, codes: MoveList) -> None:
        for index in range(codes.length):
            after = self.action_after[codes.moves[index]]
            if after:
                flags[first + after - 1] = 1

    def legal_actions(self, view: Any) -> list[int] | None:
        """`None` if the board does not tell them."""
        codes, actions = self.table.take_buffer(), None
        if self._list_moves(view, codes):
            actions = [self.action_after[codes.moves[index]] - 1 for index in range(codes.length)]
        self.table.spare_buffers.append(codes)
        return actions

    def _list_moves(self, view: Any, codes: MoveList) -> bool:
        """Whether these are the view's legal moves, and each has an action number."""
        if type(view) is not self.state_type or view._history is not None:
            return False
        board = view._board
        codes.length = 0
        if board.ending() == core.GOING_ON:
            codes.fill(board)
        for index in range(codes.length):  # noqa: SIM110 (a generator would not be compiled)
            if self.action_after[codes.moves[index]] == 0:
                return False
        return True
