"""Tak as numbers, for training."""

from collections.abc import Iterator
from random import Random

from boardgames.core.protocol import View
from boardgames.tak import _codes
from boardgames.tak.game import Tak
from boardgames.tak.moves import TakMove, move_table, path_of, square_number
from boardgames.tak.options import for_seat
from boardgames.tak.state import TakState

_TOPS = {"S": 2, "C": 4}
_SHARED_PLANES = 7


class TakEncoding:
    def __init__(self, game: Tak) -> None:
        size, table = game.size, move_table(game.size)
        self._game, self._squares = game, list(map(square_number, game.squares))
        kinds = range(4 if game.opening == "double-black-stack" else 3)
        self.moves = [table.move(square | kind << 6) for kind in kinds for square in self._squares]
        for square in self._squares:
            codes = (
                square | way << 6 | ends << 8 for way in range(4) for ends in range(1, 1 << size)
            )
            spreads = map(table.move, codes)
            self.moves += [move for move in spreads if len(path_of(move)) > len(move.drops)]
        self._stack_planes = 6 + 2 * (2 * size)
        self.shape = (size, size, self._stack_planes + _SHARED_PLANES)

    def observe(self, view: View[TakMove]) -> Iterator[float]:
        state, seat, game = view.sample(Random(0)), view.seat, self._game
        assert isinstance(state, TakState)
        assert seat is not None
        shared: list[float] = [state.player == seat, seat, state._board.phase != _codes.NORMAL_PLAY]
        for owner in (seat, 1 - seat):
            stones, capstones = state.reserve(owner)
            shared.append(stones / for_seat(game.stones, owner))
            shared.append(capstones / max(for_seat(game.capstones, owner), 1))
        for square in self._squares:
            planes, cell = [0.0] * self._stack_planes, state._board.cell(square)
            for depth, digit in enumerate(cell.rstrip("SC")[::-1][: 2 * game.size + 1]):
                first = 4 + 2 * depth if depth else _TOPS.get(cell[-1], 0)
                planes[first + (int(digit) - 1 != seat)] = 1
            yield from planes
            yield from shared
