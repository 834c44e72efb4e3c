"""Tak, on boards from 3x3 to 8x8."""

from boardgames.tak import _board
from boardgames.tak.game import Tak, from_tps
from boardgames.tak.moves import TakMove
from boardgames.tak.state import Piece, Reserve, TakState

COMPILED: bool = not _board.__file__.endswith(".py")
"""Whether the core runs compiled. Otherwise the same source runs interpreted, and slower."""

__all__ = ["COMPILED", "Piece", "Reserve", "Tak", "TakMove", "TakState", "from_tps"]
