"""What the environments share: rewards, the move limit, action numbers and rendering."""

from operator import index
from typing import Any

from boardgames.core.errors import IllegalMoveError, OptionError
from boardgames.core.outcome import Outcome, check_scores
from boardgames.core.protocol import Game, State
from boardgames.options.domains import MAX_WORK, Choice, Integer
from boardgames.options.fields import Option, plain_number

RENDER_MODES = ("ansi", "human")
RENDER_MODE = Option("render_mode", Choice((*RENDER_MODES, None)))
# How often a game is dealt again if it is over before an agent can move.
MAX_DEALS = 100


def rewards_for(outcome: Outcome, seats: int) -> list[float]:
    """A lone winner gets 1, and the rewards sum to 0."""
    check_scores(outcome.scores, seats)
    return [(share * seats - 1) / max(seats - 1, 1) for share in outcome.scores]


def move_limit(game: Game[Any], max_moves: int | None) -> int:
    limit = game.move_limit if max_moves is None else max_moves
    checked: int = Option("max_moves", Integer(1, MAX_WORK)).check(plain_number(limit))
    return checked


def move_for(action: Any, moves: tuple[Any, ...], state: State[Any]) -> Any:
    try:
        if 0 <= index(action) < len(moves):
            return moves[action]
    except TypeError:
        pass
    reason = f"an action is one whole number, and they are numbered from 0 to {len(moves) - 1}"
    raise IllegalMoveError(action, state, reason)


def over_at_once(game: Game[Any]) -> OptionError:
    return OptionError(f"{MAX_DEALS} games of {game!r} ended before the agent's first move")


def rendered(state: State[Any], mode: str | None) -> str | None:
    """The spectator's view: returned for `"ansi"`, and printed for `"human"`."""
    text = str(state.view(None))
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None
