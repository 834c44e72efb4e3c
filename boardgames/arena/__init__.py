"""Comparing players and variants over many games."""

from boardgames.arena.comparing import compare_variants
from boardgames.arena.comparison import Comparison, VariantRow
from boardgames.arena.intervals import Estimate
from boardgames.arena.matches import match
from boardgames.arena.sampling import Sample
from boardgames.arena.sprt import SprtResult
from boardgames.arena.standings import MatchResult, Standing

__all__ = [
    "Comparison",
    "Estimate",
    "MatchResult",
    "Sample",
    "SprtResult",
    "Standing",
    "VariantRow",
    "compare_variants",
    "match",
]
