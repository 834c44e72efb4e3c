"""The record of a game, and its file formats."""

from boardgames.records.source import Format, Source

__all__ = ["Format", "Source"]
