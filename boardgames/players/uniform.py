"""The random player."""

from typing import ClassVar

import attrs

from boardgames.core.chance import pick
from boardgames.core.options import Configurable
from boardgames.core.player import Context
from boardgames.core.protocol import MoveT, View
from boardgames.players.common import moves_to_choose_from


@attrs.frozen
class RandomPlayer(Configurable):
    """Picks any legal move, each as likely as the next."""

    name: ClassVar[str] = "random"

    def choose(self, view: View[MoveT], context: Context | None = None) -> MoveT:
        """A legal move. Without a context, a fresh generator picks it."""
        return pick(moves_to_choose_from(view), (context or Context()).rng)
