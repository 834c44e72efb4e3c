"""The `boardgames` command."""

from boardgames.cli.app import main

__all__ = ["main"]
