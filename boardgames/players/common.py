"""The random player, and the helpers that the other players share."""

from collections.abc import Callable
from time import perf_counter
from typing import ClassVar

import attrs

from boardgames.core.chance import pick
from boardgames.core.configurable import Configurable
from boardgames.core.errors import BoardGamesError
from boardgames.core.player import Context
from boardgames.core.protocol import NO_MOVE, MoveT, View

_MOVES_TO_PLAN_FOR = 30


def moves_to_choose_from(view: View[MoveT]) -> tuple[MoveT, ...]:
    if moves := view.legal_moves():
        return moves
    raise BoardGamesError(NO_MOVE)


def timer(seconds: float | None, context: Context) -> Callable[[], bool]:
    """A test of whether to stop thinking: by the player's own limit, the clock or the signal."""
    limits: list[float] = [] if seconds is None else [seconds]
    if context.clock is not None:
        limits += [context.clock / _MOVES_TO_PLAN_FOR + context.increment / 2, context.clock / 2]
    deadline = perf_counter() + min(limits, default=float("inf"))
    return lambda: perf_counter() >= deadline or context.stop.is_set()


@attrs.frozen
class RandomPlayer(Configurable):
    """Picks any legal move, each as likely as the next."""

    name: ClassVar[str] = "random"

    def choose(self, view: View[MoveT], context: Context | None = None) -> MoveT:
        """A legal move. Without a context, a fresh generator picks it."""
        return pick(moves_to_choose_from(view), (context or Context()).rng)
