"""Property tests for any game: Hypothesis strategies, and the laws that every game must keep."""

from importlib.util import find_spec

from boardgames.core.errors import missing_extra

if find_spec("hypothesis") is None:
    raise ModuleNotFoundError(missing_extra("Checking a game", "testing"), name="hypothesis")

from boardgames.testing.checking import CheckReport, check_game, check_moves
from boardgames.testing.failure import LawError
from boardgames.testing.strategies import playthroughs, states, variants

__all__ = [
    "CheckReport",
    "LawError",
    "check_game",
    "check_moves",
    "playthroughs",
    "states",
    "variants",
]
