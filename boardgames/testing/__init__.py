"""Property tests for any game: Hypothesis strategies, and the laws that every game must keep."""

from boardgames.core.optional import require_extra

require_extra("Checking a game", "testing", "hypothesis")

from boardgames.testing.checking import check_game, check_moves
from boardgames.testing.diffing import Agreement, Difference, first_difference
from boardgames.testing.failures import LawError
from boardgames.testing.report import CheckReport
from boardgames.testing.strategies import playthroughs, states, variants

__all__ = [
    "Agreement",
    "CheckReport",
    "Difference",
    "LawError",
    "check_game",
    "check_moves",
    "first_difference",
    "playthroughs",
    "states",
    "variants",
]
