"""How a game ended."""

from collections.abc import Iterable, Sequence
from math import isclose
from typing import Self

import attrs

from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import quote

# The reasons for a draw that the players decide on: by agreement, or by giving the game up.
AGREED, STOPPED = "agreement", "stopped"


def _as_tuple(numbers: Iterable[float]) -> tuple[float, ...]:
    return tuple(numbers)


@attrs.frozen
class Outcome:
    """How a game ended.

    Attributes:
        scores: Each seat's share of the win. None is negative, and they sum to 1.
        reason: A fixed word such as `"road"`. Each game's rules list its own.
        points: The game's own tally for each seat, if it keeps one.
    """

    scores: tuple[float, ...] = attrs.field(converter=_as_tuple)
    reason: str
    points: tuple[float, ...] | None = attrs.field(
        default=None, converter=attrs.converters.optional(_as_tuple)
    )

    @classmethod
    def shared_by(
        cls, winners: Iterable[int], seats: int, reason: str, points: Iterable[float] | None = None
    ) -> Self:
        """The outcome in which these seats, out of `seats`, share the win equally."""
        sharing = set(winners)
        share = 1 if len(sharing) == 1 else 1 / len(sharing)
        return cls([share if seat in sharing else 0 for seat in range(seats)], reason, points)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the largest share, or `()` when all seats share alike."""
        best = max(self.scores)
        if len(self.scores) > 1 and best == min(self.scores):
            return ()
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)


def are_shares(scores: Sequence[float], seats: int) -> bool:
    return len(scores) == seats and min(scores) >= 0 and isclose(sum(scores), 1)


def check_scores(scores: Sequence[float], seats: int) -> None:
    """Refuse scores such as `(1, -1)`, which would give wrong ratings and values in silence."""
    if not are_shares(scores, seats):
        raise BoardGamesError(
            f"the game ended with the scores {quote(scores)}, but scores are shares of the win: "
            f"one for each of the {seats} seats, none negative, and summing to 1"
        )


def drawn(seats: int, reason: str) -> Outcome:
    """All seats share alike."""
    return Outcome.shared_by(range(seats), seats, reason)


def lost_by(loser: int, seats: int, reason: str) -> Outcome:
    """One seat gave up or forfeited, and the others share the win."""
    others = [seat for seat in range(seats) if seat != loser]
    return Outcome.shared_by(others or [loser], seats, reason)
