"""What a position is worth with best play."""

from collections.abc import Mapping
from typing import Any

import attrs

from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import counted
from boardgames.core.protocol import Game


class UnsolvableError(BoardGamesError, ValueError):
    """A game that is too large to solve, or has chance, secrets or other than two seats."""


@attrs.frozen(repr=False)
class Value:
    """A position's game-theoretic value.

    Attributes:
        scores: Each seat's share of the win. Empty if the value is not `proved`.
        plies: The moves until the end, when the winner hurries and the loser delays. `None` for
            a draw, which may go on forever, and for a value that is not `proved`.
    """

    scores: tuple[float, ...]
    plies: int | None

    @property
    def proved(self) -> bool:
        """False if all that is known is that no seat can force a win within `max_plies`."""
        return bool(self.scores)

    @property
    def winner(self) -> int | None:
        """The seat with the larger share. `None` for a draw, and if the value is not `proved`."""
        return None if self.plies is None else self.scores.index(max(self.scores))

    def __repr__(self) -> str:
        return f"Value(scores={self.scores}, plies={self.plies})" if self.proved else "<not proved>"

    def _worth_to(self, seat: int) -> tuple[float, int]:
        plies = self.plies or 0
        return (self.scores or DRAW.scores)[seat], -plies if self.winner == seat else plies


DRAW = Value((0.5, 0.5), None)
UNPROVED = Value((), None)


def best_of(values: Mapping[Any, Value], seat: int) -> tuple[Any, ...]:
    """The moves whose values are worth the most to a seat."""
    worths = {move: value._worth_to(seat) for move, value in values.items()}
    best = max(worths.values(), default=None)
    return tuple(move for move, worth in worths.items() if worth == best)


def in_words(
    game: Game[Any], value: Value, max_plies: int | None = None, *, brief: bool = False
) -> str:
    """`X wins in 9 plies`, or in brief `X in 9`."""
    if not value.proved:
        return f"no forced win within {counted(max_plies or 0, 'ply')}"
    if value.winner is None:
        return "draw"
    share = value.scores[value.winner]
    wins = f" wins {share:.0%}" if share != 1 else "" if brief else " wins"
    plies = value.plies if brief else counted(value.plies or 0, "ply")
    return f"{game.seat_name(value.winner)}{wins} in {plies}"
