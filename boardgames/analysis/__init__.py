"""Exact answers about games."""

from boardgames.analysis.counting import perft

__all__ = ["perft"]
