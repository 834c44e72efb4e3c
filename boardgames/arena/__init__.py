"""Comparing players and variants over many games."""

from boardgames.arena.intervals import Estimate
from boardgames.arena.matches import match
from boardgames.arena.sprt import SprtResult
from boardgames.arena.standings import MatchResult, Standing

__all__ = ["Estimate", "MatchResult", "SprtResult", "Standing", "match"]
