"""The library's errors, and helpers for their messages."""

from collections.abc import Iterable
from importlib.util import find_spec
from typing import Any

_LONGEST_QUOTE = 60


class BoardGamesError(Exception):
    """The root of every error that this library raises."""


class IllegalMoveError(BoardGamesError, ValueError):
    """A move that can be read but is not allowed.

    Attributes:
        move: The move as it was given.
        state: The state or view that refused it.
        reason: Why, in words for a player.
    """

    def __init__(self, move: object, state: Any, reason: str) -> None:
        super().__init__(move, state, reason)
        self.move = move
        self.state = state
        self.reason = reason

    def __str__(self) -> str:
        return f"cannot play {quote(str(self.move))}: {self.reason}"


class NotationError(BoardGamesError, ValueError):
    """Text that cannot be read as a move or a position."""


class OptionError(BoardGamesError, ValueError):
    """An unknown game, player or option, or a value that is not allowed."""


class UnlistedMoveError(IllegalMoveError, NotationError):
    """Text that names no legal move, in a game with no parser to tell illegal from unreadable."""


class ForfeitError(BoardGamesError):
    """A player cannot go on, and loses."""


class MissingExtraError(BoardGamesError, ModuleNotFoundError):
    """An optional dependency is not installed."""


def quote(value: object) -> str:
    """Show a user's value in a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, and suggest the nearest one."""
    from difflib import get_close_matches

    names = list(known)
    problem = f"unknown {kind} {quote(name)}"
    if nearest := get_close_matches(str(name)[:_LONGEST_QUOTE].lower(), names, n=1):
        return f"{problem}; did you mean {nearest[0]!r}?"
    return f"{problem}; choose from {', '.join(names)}" if names else f"{problem}; there are none"


def require_extra(purpose: str, extra: str, *modules: str) -> None:
    """Say how to install optional dependencies, if one of them is missing."""
    if not all(map(find_spec, modules)):
        raise MissingExtraError(
            f"{purpose} needs the extra {extra!r}. In your clone, run: pip install '.[{extra}]'"
        )


def counted(number: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
