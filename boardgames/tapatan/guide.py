"""A line game's rules for players, as they are under its board and options."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any

from boardgames.core.chance import pick
from boardgames.core.messages import counted
from boardgames.tapatan import LineGame
from boardgames.tapatan.picture import draw_board
from boardgames.tapatan.text import home_line_exception

_TEMPLATE = Path(__file__).with_suffix(".md")
_BLOCKED = {"pass": "you pass", "lose": "you lose", "draw": "the game is a draw"}
_SLIDING = {
    "anywhere": "to any empty point.",
    "usual": "along a line to the next point, which must be empty.",
}
# The pictures come from random games, since a board may be any.
_GAMES, _MOVES = 50, 100


def illustrated_rules(game: LineGame) -> tuple[str, Mapping[str, str]]:
    special = [
        game.jump and "A token may also **jump** over a neighbor to the empty point behind it.",
        f"If you cannot move, {_BLOCKED[game.blocked]}.",
        game.repetitions and f"If a position comes up {game.repetitions} times, it is a draw.",
    ]
    placing = "First, take turns to **place** a token on an empty point. When all are down, "
    text = _TEMPLATE.read_text(encoding="utf-8").format(
        title=type(game).__name__,
        result="loses" if game.misere else "wins",
        exception=home_line_exception(game._line_tables.board).replace("your", "their"),
        tokens=counted(game.tokens, "token"),
        placing=placing if game.start().reserve(0) else "All are on the board from the start, and ",
        sliding=_SLIDING.get(getattr(game, "movement", ""), _SLIDING["usual"]),
        special=" ".join(words for words in special if isinstance(words, str)),
    )
    return text, _pictures(game)


def _pictures(game: LineGame) -> dict[str, str]:
    pictures: dict[str, str] = {}
    for seed in range(_GAMES):
        rng = Random(seed)
        state: Any = game.start(seed)
        for _ in range(_MOVES):
            if state.is_terminal():
                break
            state = state.apply(move := pick(state.legal_moves(), rng))
            name = "line" if state.line() else "slide" if move.origin else None
            if name and name not in pictures:
                pictures[name] = draw_board(state, move if name == "slide" else None)
        if len(pictures) == 2:
            break
    return pictures
