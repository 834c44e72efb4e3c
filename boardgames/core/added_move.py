"""The moves that a rule adds as text."""

from typing import Any

from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import describe_error, quote


class AddedMove(str):
    """A move that a rule adds. It is a string, its notation.

    The attributes of other moves, such as `piece` or `card`, are `None`, so that a variant which
    was written for the base game's moves can be stacked on the rule.
    """

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return None


def base_move(move: object) -> Any:
    """The move if the base game knows its type, and else `None`."""
    return None if isinstance(move, AddedMove) else move


def explain_failure(error: Exception, variant: object, hook: str, move: object) -> None:
    """Raise a clearer error if a hook failed on a move that another rule of the stack adds."""
    if isinstance(move, AddedMove):
        raise BoardGamesError(
            f"{type(variant).__name__}.{hook} failed on {quote(move)}, a move that another rule "
            f"adds as text; test for those with isinstance(move, str). {describe_error(error)}"
        ) from error
