"""A line game as numbers, for training."""

from collections.abc import Iterator
from itertools import chain

from boardgames.tapatan.board import grid_shape, rows
from boardgames.tapatan.game import LineGame
from boardgames.tapatan.moves import PASS, TapatanMove
from boardgames.tapatan.state import TapatanState


class TapatanEncoding:
    """Three numbers a point. A grid is laid out by rank and file, any other board as a list."""

    def __init__(self, game: LineGame) -> None:
        board = game._line_tables.board
        pairs = [(origin, target) for origin in (None, *board.points) for target in board.points]
        self.moves = [*(TapatanMove(*pair) for pair in pairs if pair[0] != pair[1]), PASS]
        grid = grid_shape(board)
        self._points = list(chain(*reversed(rows(board))) if grid else board.points)
        self.shape = (*(grid or [len(board.points)]), 3)

    def observe(self, view: TapatanState) -> Iterator[float]:
        for point in self._points:
            owner = view.owner(point)
            yield from (
                owner == view.seat,
                owner not in (None, view.seat),
                view.player == view.seat,
            )
