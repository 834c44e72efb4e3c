"""Tak as numbers, for training."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from boardgames.analysis.symmetry import symmetries
from boardgames.core.encoding import Encoding, GameBatch, MoveImage
from boardgames.core.protocol import OpenView, View
from boardgames.options.building import starts_as_declared
from boardgames.tak._batch import BoardBatch
from boardgames.tak._planes import PlaneWriter
from boardgames.tak.game import Tak
from boardgames.tak.moves import TakMove, move_table, path_of, square_number
from boardgames.tak.options import for_seat
from boardgames.tak.state import TakState


class TakEncoding(Encoding):
    def __init__(self, game: Tak, layout: int = 1) -> None:
        super().__init__(game, layout)
        kinds = 4 if game.opening == "double-black-stack" else 3
        self.moves = moves = _all_moves(game.size, kinds)
        full = [for_seat(one, seat) for seat in range(2) for one in (game.stones, game.capstones)]
        self._writer = PlaneWriter(
            TakState, game.size, move_table(game.size), moves, full, layout > 1
        )
        self.shape = (game.size, game.size, self._writer.planes)

    def fill(self, views: list[Any], observations: Any) -> None:
        self._writer.write_observations(views, observations, _state_of)

    def actions(self, view: Any) -> list[int]:
        actions = self._writer.legal_actions(view)
        return super().actions(view) if actions is None else actions

    def fill_masks(self, views: list[Any], masks: Any) -> None:
        for row in self._writer.write_masks(views, masks):
            super().fill_masks([views[row]], masks[row])

    def batch(self, states: list[Any]) -> GameBatch:
        """Boards alone do not know the draw rules, nor the rules of a subclass's states."""
        game = self.game
        if game.repetitions or game.no_progress or not starts_as_declared(game, "encoding"):
            return super().batch(states)
        return TakBatch(self, states)

    def symmetries(self) -> Iterator[tuple[list[int], MoveImage]]:
        squares = Tak(size=self.game.size).squares
        flats = self.moves[: len(squares)]
        for one in symmetries(self.game):
            yield [squares.index(one.move(flat).square) for flat in flats], one.move


class TakBatch(GameBatch):
    def __init__(self, encoding: TakEncoding, states: list[TakState]) -> None:
        super().__init__(encoding, [])
        moves, komi = list(encoding.moves), encoding.game.komi
        self._boards = BoardBatch(encoding._writer, moves, komi, len(states))
        # All games advance together, so a game's ply is the steps made and a number of its own.
        self._steps, self._ply_offsets = 0, [0] * len(states)
        for row, state in enumerate(states):
            self.put(row, state)

    def get(self, row: int) -> TakState:
        ply = self._steps + self._ply_offsets[row]
        return TakState(self._encoding.game, self._boards.get(row), ply)

    def put(self, row: int, state: TakState) -> None:
        self._ply_offsets[row] = state.ply - self._steps
        self._boards.put(row, state._board)

    def advance(self, actions: list[int]) -> list[int]:
        if (ended := self._boards.advance(actions)) is None:
            # The states say why.
            states = list(map(self.get, range(len(self._ply_offsets))))
            GameBatch(self._encoding, states).advance(actions)
            raise AssertionError("the boards refused moves that their states allow")
        self._steps += 1
        return ended

    def fill(self, observations: Any, masks: Any) -> list[int]:
        return self._boards.fill(observations, masks)

    def pick(self, fractions: list[float]) -> list[int]:
        return self._boards.pick(fractions)


def _state_of(view: View[TakMove]) -> Any:
    return view._state if isinstance(view, OpenView) else view.sample(Random(0))


@cache
def _all_moves(size: int, kinds: int) -> list[TakMove]:
    table, squares = move_table(size), list(map(square_number, Tak(size=size).squares))
    moves = [table.move(square | kind << 6) for kind in range(kinds) for square in squares]
    for square in squares:
        codes = (square | way << 6 | ends << 8 for way in range(4) for ends in range(1, 1 << size))
        moves += [move for move in map(table.move, codes) if len(path_of(move)) > len(move.drops)]
    return moves
