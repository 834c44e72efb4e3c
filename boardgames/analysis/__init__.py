"""Answers about games: exact ones, and an engine's."""

from boardgames.analysis.analyst import Analyst, Evaluation
from boardgames.analysis.counting import perft
from boardgames.analysis.solving import Solution, solve
from boardgames.analysis.symmetry import Symmetry, base_symmetries, symmetries
from boardgames.analysis.value import UnsolvableError, Value

__all__ = [
    "Analyst",
    "Evaluation",
    "Solution",
    "Symmetry",
    "UnsolvableError",
    "Value",
    "base_symmetries",
    "perft",
    "solve",
    "symmetries",
]
