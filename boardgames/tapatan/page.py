"""Line games for the page."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from boardgames.frontends import Scene
from boardgames.tapatan import LineGame, TapatanMove
from boardgames.tapatan.board import drawn_places, edges, grid_shape, rows
from boardgames.tapatan.guide import illustrated_rules


class LineScene(Scene):
    """For any board, which may have too many positions to solve."""

    script = Path(__file__).with_suffix(".js")
    bots: ClassVar[Mapping[str, str]] = {
        "random": "Random",
        "minimax:depth=2": "Casual",
        "minimax:time=0.5": "Strong",
    }
    default_bot = "minimax:depth=2"

    def draw(self, view: Any, last_move: TapatanMove | None) -> dict[str, Any]:
        board = view.game._line_tables.board
        return {
            "places": drawn_places(board),
            "rows": rows(board),
            "isGrid": bool(grid_shape(board)),
            "owners": {point: view.owner(point) for point in board.points},
            "edges": edges(board),
            "reserves": [view.reserve(seat) for seat in range(2)],
            "last": [last_move.origin, last_move.target] if last_move else [],
            "line": view.line(),
        }

    def describe_move(self, move: TapatanMove) -> dict[str, Any]:
        return {"origin": move.origin, "target": move.target}

    def illustrated_rules(self, game: LineGame) -> tuple[str, Mapping[str, str]]:
        return illustrated_rules(game)


class TapatanScene(LineScene):
    bots: ClassVar[Mapping[str, str]] = {
        "random": "Random",
        "minimax:depth=2": "Casual",
        "perfect": "Perfect",
    }
    adviser = "perfect"
    solvable = True
