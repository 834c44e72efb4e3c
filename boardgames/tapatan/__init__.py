"""Three in a line: Tapatan and Achi on nine points, and the same game on any board."""

from boardgames.tapatan.board import Board
from boardgames.tapatan.game import Achi, LineGame, Tapatan
from boardgames.tapatan.moves import TapatanMove
from boardgames.tapatan.state import TapatanState

__all__ = ["Achi", "Board", "LineGame", "Tapatan", "TapatanMove", "TapatanState"]
