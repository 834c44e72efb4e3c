"""The library's errors."""

from typing import Any

from boardgames.core.messages import describe_error, quote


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


class EditError(BoardGamesError, ValueError):
    """An edit that would give a state which the game cannot hold."""


class UnlistedMoveError(IllegalMoveError, NotationError):
    """Text that names no legal move, in a game with no parser to tell illegal from unreadable."""


class ForfeitError(BoardGamesError):
    """A player cannot go on, and loses."""


def cause_of(error: BaseException) -> str:
    """The library's own message, or what a user's code raised, and where."""
    return str(error) if isinstance(error, BoardGamesError) else describe_error(error)
