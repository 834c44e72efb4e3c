"""A scene that serves any game: its text board and its moves."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar


class Scene:
    """Turns views into JSON. It is never given a state that holds secrets.

    Attributes:
        table: The page's module that draws it.
        bots: The only bots that can be asked for, with their labels. Each answers within seconds.
        default_bot: The one that the form starts with.
        adviser: The bot that gives hints.
        solvable: Whether each move's solved value can be shown.
    """

    table = "plain"
    bots: ClassVar[Mapping[str, str]] = {
        "minimax:time=0.5": "Minimax",
        "mcts:time=0.5": "Tree search",
        "random": "Random",
    }
    default_bot = adviser = "minimax:time=0.5"
    solvable = False

    def draw(self, view: Any, last_move: Any) -> dict[str, Any]:
        return {"text": str(view)}

    def offer(self, move: Any) -> dict[str, Any]:
        """What the page needs to know of a legal move, beside its notation."""
        return {}

    def tell(self, view: Any, names: Sequence[str]) -> str:
        """The move that led to a view, in words, where its notation does not say it all."""
        return ""
