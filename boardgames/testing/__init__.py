"""Property tests for any game: Hypothesis strategies, and the laws that every game must keep."""

from boardgames.core.optional import require_extra

require_extra("Checking a game", "testing", "hypothesis")

from boardgames.testing.checking import CheckReport, check_game, check_moves
from boardgames.testing.strategies import playthroughs, states, variants
from boardgames.testing.trace import LawError

__all__ = [
    "CheckReport",
    "LawError",
    "check_game",
    "check_moves",
    "playthroughs",
    "states",
    "variants",
]
