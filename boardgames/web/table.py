"""One game and the people at it, as a value."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

import attrs

from boardgames.core.errors import BoardGamesError
from boardgames.core.protocol import hides_something
from boardgames.live import LiveGame
from boardgames.options.players import HUMAN
from boardgames.records.record import Record
from boardgames.web.limits import HTTPError

HOST, FRIEND, SPECTATOR = "me", "friend", "spectator"
# The host knows the link that a friend is sent. Where a seat has secrets, that link shows nothing,
# and is exchanged once for the friend's own.
INVITATION = "invitation"


def _new_token() -> str:
    return secrets.token_urlsafe(18)


@attrs.frozen
class Link:
    """What the holder of a token may do.

    Attributes:
        opened: Whether somebody has used it.
        sequel: The holder's token at the rematch, or the one that an invitation was exchanged for.
    """

    role: str
    seats: Sequence[int]
    opened: bool = False
    sequel: str | None = None


@attrs.frozen(kw_only=True)
class WebTable:
    """Each change makes a new table with the next version.

    Attributes:
        bots: For each seat, its bot as after `-p`, or `None` for a person.
    """

    id: str = attrs.Factory(lambda: secrets.token_hex(8))
    record: Record[Any]
    bots: tuple[str | None, ...]
    links: Mapping[str, Link]
    version: int = 0

    @classmethod
    def create(cls, record: Record[Any], takers: Sequence[str]) -> Self:
        """Each seat is taken by `HOST`, `FRIEND` or a bot."""
        own = [seat for seat, taker in enumerate(takers) if taker == HOST]
        role = INVITATION if hides_something(record.game) else FRIEND
        friends = [Link(role, [seat]) for seat, taker in enumerate(takers) if taker == FRIEND]
        links = [Link(HOST, own), *friends, Link(SPECTATOR, ())]
        return cls(
            record=record,
            bots=tuple(None if taker in (HOST, FRIEND) else taker for taker in takers),
            links={_new_token(): link for link in links},
        )

    @property
    def host_token(self) -> str:
        return next(token for token, link in self.links.items() if link.role == HOST)

    @property
    def is_over(self) -> bool:
        return self.record.outcome is not None

    @property
    def bot_to_move(self) -> str | None:
        return None if self.is_over else self.bots[self.record.state.player]

    def is_turn_of(self, link: Link) -> bool:
        return not self.is_over and self.record.state.player in link.seats

    def is_alone(self, link: Link) -> bool:
        """Whether this link holds every seat that is not a bot's, so that help harms nobody."""
        return len(link.seats) == self.bots.count(None) > 0

    def may_download(self) -> bool:
        return self.is_over or not hides_something(self.record.game)

    def with_link(self, token: str, **changes: Any) -> Self:
        link = attrs.evolve(self.links[token], **changes)
        return attrs.evolve(self, links={**self.links, token: link})

    def after_accepting(self, invitation: str) -> Self:
        token, own = _new_token(), Link(FRIEND, self.links[invitation].seats, opened=True)
        table = attrs.evolve(self, links={**self.links, token: own})
        return table.with_link(invitation, opened=True, sequel=token)

    def may_undo(self, link: Link) -> bool:
        """Not after the end of a game with secrets, since by then they can be downloaded."""
        return self.is_alone(link) and not (self.is_over and hides_something(self.record.game))

    def live(self) -> LiveGame[Any]:
        """A copy of the game to change. The bots live in the pool, so no seat has one here."""
        return LiveGame.resume(self.record, [HUMAN] * len(self.bots))

    def _after(self, change: Callable[[LiveGame[Any]], object]) -> Self:
        change(live := self.live())
        record = attrs.evolve(live.record, players=self.record.players)
        return attrs.evolve(self, record=record, version=self.version + 1)

    def after_move(self, move: Any) -> Self:
        return self._after(lambda live: live.play(move))

    def after_loss(self, seat: int, cause: str | None = None) -> Self:
        """A resignation, or with a cause a bot's forfeit."""
        return self._after(lambda live: live.forfeit(seat, cause) if cause else live.resign(seat))

    def after_undo(self, link: Link) -> Self:
        try:
            return self._after(lambda live: live.undo(*link.seats))
        except BoardGamesError as error:
            raise HTTPError(409, str(error)) from error

    def rematch(self, record: Record[Any]) -> tuple[Self, Self]:
        """This table with its links pointing to the rematch, and the rematch, seats rotated."""
        seats, old, links = len(self.bots), self, {}
        for token, link in self.links.items():
            if link.role == INVITATION and link.opened:
                continue
            sequel = _new_token()
            links[sequel] = Link(
                link.role, [(seat + 1) % seats for seat in link.seats], link.opened
            )
            if link.role != INVITATION:
                old = old.with_link(token, sequel=sequel)
        names = self.record.players
        turned = attrs.evolve(record, players=names[-1:] + names[:-1])
        return old, type(self)(record=turned, bots=self.bots[-1:] + self.bots[:-1], links=links)
