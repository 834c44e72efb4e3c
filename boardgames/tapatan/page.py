"""Tapatan and Achi for the page."""

from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from typing import Any, ClassVar

from boardgames.frontends import Scene
from boardgames.tapatan import TapatanMove
from boardgames.tapatan.grid import POINTS, joined


class TapatanScene(Scene):
    script = Path(__file__).with_suffix(".js")
    bots: ClassVar[Mapping[str, str]] = {
        "random": "Random",
        "minimax:depth=2": "Casual",
        "perfect": "Perfect",
    }
    default_bot = "minimax:depth=2"
    adviser = "perfect"
    solvable = True

    def draw(self, view: Any, last_move: TapatanMove | None) -> dict[str, Any]:
        movement = "lines" if view.game.movement == "anywhere" else view.game.movement
        return {
            "owners": {point: view.owner(point) for point in POINTS},
            "edges": [pair for pair in combinations(POINTS, 2) if joined(*pair, movement)],
            "reserves": [view.reserve(seat) for seat in range(2)],
            "last": [last_move.origin, last_move.target] if last_move else [],
            "line": view.line(),
        }

    def describe_move(self, move: TapatanMove) -> dict[str, Any]:
        return {"origin": move.origin, "target": move.target}
