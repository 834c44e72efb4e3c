"""The account of one game."""

from typing import Any, Generic

import attrs

from boardgames.core.outcome import Outcome
from boardgames.core.protocol import Game, StateT_co


@attrs.frozen(kw_only=True)
class Record(Generic[StateT_co]):
    """One game, finished or not.

    Attributes:
        start: The first state.
        players: Each seat's player with its settings, such as `"minimax:depth=3"`.
        moves: The moves, in order.
        state: The state after the last move.
        outcome: How the game ended, or `None`. This is the state's outcome, or one that no
            state has, with the reason `"move-limit"`, `"resignation"` or `"forfeit"`.
        seed: The seed of the players' random generators.
    """

    start: StateT_co
    players: tuple[str, ...]
    moves: tuple[Any, ...]
    state: StateT_co
    outcome: Outcome | None
    seed: int | None = None

    @property
    def game(self) -> Game[StateT_co]:
        """The rules that were played."""
        return self.start.game
