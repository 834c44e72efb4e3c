"""Comparing players and variants over many games."""
