"""Exact answers about games."""

from boardgames.analysis.counting import perft
from boardgames.analysis.solving import Solution, UnsolvableError, Value, solve

__all__ = ["Solution", "UnsolvableError", "Value", "perft", "solve"]
