"""Exact answers about games."""

from boardgames.analysis.counting import perft
from boardgames.analysis.solving import Solution, solve
from boardgames.analysis.symmetry import Symmetry, base_symmetries, symmetries
from boardgames.analysis.value import UnsolvableError, Value

__all__ = [
    "Solution",
    "Symmetry",
    "UnsolvableError",
    "Value",
    "base_symmetries",
    "perft",
    "solve",
    "symmetries",
]
