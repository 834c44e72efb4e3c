"""Links. Whoever holds the token of one has its seats."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

HOST, FRIEND, SPECTATOR = "me", "friend", "spectator"
# Whoever sends a link knows it. So where a seat has secrets, the link that is sent shows nothing,
# and is exchanged once for the friend's own.
INVITATION = "invitation"


def new_token() -> str:
    return secrets.token_urlsafe(18)


def _as_pairs(pairs: Iterable[Sequence[Any]]) -> tuple[tuple[int, str], ...]:
    return tuple((seat, name) for seat, name in pairs)


@attrs.frozen
class Link:
    """What the holder of a token may do.

    Attributes:
        opened: Whether somebody has used it.
        sequel: The holder's token at the rematch, or the one that an invitation was exchanged for.
        issuer: For an invitation that replaces another link, the token of whoever issued it.
        lent: The seats that a bot plays until the holder takes them back, each with their name.
    """

    role: str
    seats: Sequence[int]
    opened: bool = False
    sequel: str | None = None
    issuer: str | None = None
    lent: tuple[tuple[int, str], ...] = attrs.field(default=(), converter=_as_pairs)

    @property
    def claims(self) -> list[int]:
        """The seats that it has, or can take back."""
        return sorted([*self.seats, *(seat for seat, _ in self.lent)])

    @property
    def is_spent(self) -> bool:
        """Whether this is an invitation that was accepted or replaced."""
        return self.role == INVITATION and (self.opened or not self.claims)

    @property
    def has_a_say(self) -> bool:
        """Whether its holder may decide about the table, and not just watch."""
        return self.role == HOST or (self.role == FRIEND and bool(self.seats))
