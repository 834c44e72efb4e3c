"""Tak for the page."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from boardgames.frontends import Scene
from boardgames.tak import Tak, TakMove, _codes
from boardgames.tak.bots import ADVISER
from boardgames.tak.guide import illustrated_rules
from boardgames.tak.moves import path_of, square_number

_REMARKS = {1: ", for beginners", 10: ", the strongest"}


class TakScene(Scene):
    script = Path(__file__).with_suffix(".js")
    bots: ClassVar[Mapping[str, str]] = {
        f"engine:level={level},time=3": f"Engine level {level}{_REMARKS.get(level, '')}"
        for level in range(1, 11)
    }
    default_bot = "engine:level=3,time=3"
    adviser = ADVISER

    def draw(self, view: Any, last_move: TakMove | None) -> dict[str, Any]:
        state = view.sample(Random(0))
        game, board = state.game, state._board
        return {
            "size": game.size,
            "stacks": {square: board.cell(square_number(square)) for square in game.squares},
            "reserves": [state.reserve(seat) for seat in range(2)],
            "flats": state.flats(),
            "komi": game.komi,
            "last": path_of(last_move) if last_move else [],
            "road": state.road(),
            "tak": state.is_tak(),
            "opening": board.phase != _codes.NORMAL_PLAY,
        }

    def describe_move(self, move: TakMove) -> dict[str, Any]:
        """A spread's `steps` are the square on which each piece lands, from the lowest up."""
        landings = zip(path_of(move)[1:], move.drops, strict=True)
        steps = [square for square, pieces in landings for _ in range(pieces)]
        return {"square": move.square} | ({"steps": steps} if steps else {"piece": move.piece})

    def place_in_log(self, view: Any) -> tuple[int, int]:
        return view.ply // 2 + 1, view.player

    def illustrated_rules(self, game: Tak) -> tuple[str, Mapping[str, str]]:
        return illustrated_rules(game)
