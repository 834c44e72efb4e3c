"""Tak's own bot, and the analysis that it offers."""
