"""A line game as numbers, for training."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from boardgames.analysis.symmetry import symmetries
from boardgames.core.encoding import Encoding, MoveImage
from boardgames.tapatan.board import grid_shape, rows
from boardgames.tapatan.game import LineGame
from boardgames.tapatan.moves import PASS, shared_move
from boardgames.tapatan.state import TapatanState


class TapatanEncoding(Encoding):
    """Three numbers a point. A grid is laid out by rank and file, any other board as a list."""

    def __init__(self, game: LineGame, layout: int = 1) -> None:
        super().__init__(game, layout)
        board = game._line_tables.board
        pairs = [(origin, target) for origin in (None, *board.points) for target in board.points]
        self.moves = [*(shared_move(*pair) for pair in pairs if pair[0] != pair[1]), PASS]
        grid = grid_shape(board)
        points = chain(*reversed(rows(board))) if grid else board.points
        self._places = {point: place for place, point in enumerate(points)}
        self.shape = (*(grid or [len(board.points)]), 3)

    def fill(self, views: list[TapatanState], observations: Any) -> None:
        numbers, places = memoryview(observations.reshape(-1)), self._places
        size = 3 * len(places)
        for first, view in zip(range(0, len(numbers), size), views, strict=True):
            for plane in range(2):
                for point in view.tokens(view.seat ^ plane):
                    numbers[first + 3 * places[point] + plane] = 1
            if view.player == view.seat:
                for at in range(first + 2, first + size, 3):
                    numbers[at] = 1

    def symmetries(self) -> Iterator[tuple[list[int], MoveImage]]:
        for one in symmetries(self.game):
            images = (one.move(shared_move(None, point)).target for point in self._places)
            yield [self._places[point] for point in images], one.move
