"""Tapatan as numbers, for training."""

from collections.abc import Iterator

from boardgames.tapatan.game import Tapatan, TapatanState
from boardgames.tapatan.grid import POINTS
from boardgames.tapatan.moves import PASS, TapatanMove


class TapatanEncoding:
    def __init__(self, game: Tapatan) -> None:
        pairs = [(origin, target) for origin in (None, *POINTS) for target in POINTS]
        self.moves = [*(TapatanMove(*pair) for pair in pairs if pair[0] != pair[1]), PASS]
        self.shape = (3, 3, 3)

    def observe(self, view: TapatanState) -> Iterator[float]:
        for point in POINTS:
            owner = view.owner(point)
            yield from (
                owner == view.seat,
                owner not in (None, view.seat),
                view.player == view.seat,
            )
