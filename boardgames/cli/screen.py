"""How a game looks in the terminal. This default serves any game."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType

from boardgames.cli.output import plain
from boardgames.core.protocol import Game, View, list_moves


class Screen:
    """Draws views and tells of moves. Under a variant it is given the base game's views.

    Attributes:
        names: What to call each seat.
    """

    def __init__(self, game: Game[Any], names: Sequence[str]) -> None:
        self.game = game
        self.names = names

    def notation(self) -> str:
        """How to type a move."""
        return "Type a move as `moves` lists it."

    def draw(self, view: Any, last_move: Any) -> RenderableType:
        """The position."""
        return plain(view)

    def advice(self, view: Any, moves: Sequence[Any]) -> RenderableType | None:
        """What to say under the position to the person who must move."""
        return plain(f"You can play {list_moves(moves)}")

    def narrate(self, before: View[Any], move: Any, after: Any) -> list[RenderableType]:
        """What a move did, from the same seat's views before and after it."""
        return [plain(f"{self.names[before.player]} played {move}.")]
