"""The player protocol, and the context that a player is given."""

from random import Random
from threading import Event
from typing import Any, Protocol

import attrs

from boardgames.core.errors import cause_of
from boardgames.core.protocol import Game
from boardgames.core.signals import reraise_interruption

_MAX_CAUSE_CHARS = 500


@attrs.frozen
class Context:
    """What a player is given beside its view.

    Attributes:
        rng: The only source of randomness that a player should use, so that a seed replays a
            game. It tells nothing about the deal.
        clock: The seconds that this seat has left, or `None` if there is no clock.
        increment: The seconds that the clock gains after each move.
        stop: Once this is set, the player should answer as soon as it can.
    """

    rng: Random = attrs.Factory(Random)
    clock: float | None = attrs.field(default=None, kw_only=True)
    increment: float = attrs.field(default=0.0, kw_only=True)
    stop: Event = attrs.field(factory=Event, kw_only=True)


class Player(Protocol):
    """Anything with `choose`.

    If it has a `name`, tables and records call it that. If it has `warm_up(game)`, a game with a
    time limit calls that before its first move, off the clock. If it has `close()`, that is called
    when its game ends.
    """

    def choose(self, view: Any, context: Context, /) -> Any:
        """One of `view.legal_moves()`, as a value or in notation."""


def failure_cause(error: BaseException) -> str:
    """Why a bot forfeits, given what it raised. An interruption is raised again instead."""
    reraise_interruption(error)
    try:
        cause = cause_of(error)
    except Exception:  # Even its `__str__` may raise.
        cause = type(error).__name__
    return cause[:_MAX_CAUSE_CHARS]


def warm_up(player: object, game: Game[Any]) -> None:
    """Let a player do its slow set-up before a clock runs."""
    if callable(get_ready := getattr(player, "warm_up", None)):
        get_ready(game)


def close(player: object) -> None:
    """Let a player release what it holds."""
    if callable(release := getattr(player, "close", None)):
        release()


def close_quietly(player: object) -> None:
    """Close a player whose failure no longer matters."""
    try:
        close(player)
    except BaseException as error:
        reraise_interruption(error)
