"""Tapatan and Achi: three in a line on nine points."""

from boardgames.tapatan.game import Achi, Tapatan, TapatanState
from boardgames.tapatan.moves import TapatanMove

__all__ = ["Achi", "Tapatan", "TapatanMove", "TapatanState"]
