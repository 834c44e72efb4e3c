"""An outcome in words."""

from collections.abc import Sequence
from typing import Any

from boardgames.core.outcome import Outcome
from boardgames.core.protocol import Game
from boardgames.core.registry import extra
from boardgames.core.variant import unwrapped

# The endings that no state has.
_OFF_THE_BOARD = {
    "resignation": "by resignation",
    "forfeit": "by forfeit",
    "move-limit": "at the move limit",
    "declared": "according to the file",
}


def who_won(outcome: Outcome, names: Sequence[str]) -> str:
    winners = " and ".join(names[seat] for seat in outcome.winners)
    return f"{winners} won" if winners else "The game was drawn"


def verdict(game: Game[Any], outcome: Outcome, names: Sequence[str]) -> str:
    """Who won, and how. A game's extra `ending` has the words for its own reasons."""
    base = unwrapped(game)
    how = _OFF_THE_BOARD.get(outcome.reason) or extra(base, "ending", lambda *_: "")(base, outcome)
    return f"{who_won(outcome, names)} {how or f'({outcome.reason})'}."
