"""The player protocol, and the context that a player is given."""

from random import Random
from threading import Event
from typing import Any, Protocol

import attrs

from boardgames.core.chance import derive_seed
from boardgames.core.protocol import Game, State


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

    If it has a `name`, tables and records call it that. If it has `warm_up(game)`, a match with a
    clock calls that before the clock starts. If it has `close()`, that is called when its game
    ends.
    """

    def choose(self, view: Any, context: Context, /) -> Any:
        """One of `view.legal_moves()`, as a value or in notation."""


def ask(player: Player, state: State[Any], seed: int, moves_made: int, **timing: Any) -> Any:
    """A player's answer for the seat to move, not yet checked.

    Its generator depends only on the seed, the seat and the move number, so a game that is
    resumed or undone goes on as it would have.
    """
    rng = Random(derive_seed(seed, "player", state.player, moves_made))
    return player.choose(state.view(state.player), Context(rng, **timing))


def warm_up(player: object, game: Game[Any]) -> None:
    """Let a player do its slow set-up before a clock runs."""
    if callable(get_ready := getattr(player, "warm_up", None)):
        get_ready(game)


def close(player: object) -> None:
    """Let a player release what it holds."""
    if callable(release := getattr(player, "close", None)):
        release()
