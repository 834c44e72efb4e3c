"""One game and the people at it, as a value."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import attrs

from boardgames.core.errors import BoardGamesError
from boardgames.core.protocol import hides_something
from boardgames.live import LiveGame
from boardgames.options.players import HUMAN
from boardgames.records.record import Record
from boardgames.records.resuming import seconds_in, time_limits, with_clock_tags
from boardgames.web.limits import MAX_NOTICES, HTTPError
from boardgames.web.links import FRIEND, HOST, INVITATION, SPECTATOR, Link, new_token

TAKE_BACK, DRAW = "take-back", "draw"


class Credit(NamedTuple):
    """A former player, who made a seat's moves among the first `until` of the game."""

    seat: int
    name: str
    until: int


class Notice(NamedTuple):
    """Something that all at the table are told, `at` so many moves. `by` caused it."""

    number: int
    at: int
    words: str
    by: Sequence[int]


class Proposal(NamedTuple):
    """A take-back or a draw that the holder of some `seats` asks the other people for."""

    id: str
    kind: str
    seats: Sequence[int]
    agreed: Sequence[int]


@attrs.frozen(kw_only=True)
class WebTable:
    """Each change makes a new table, and each change of the game the next version.

    Attributes:
        record: Its players are those who have the seats now.
        bots: For each seat, its bot as after `-p`, or `None` for a person.
        is_supplied: Whether the game has secrets, and the host pasted them.
    """

    id: str = attrs.Factory(lambda: secrets.token_hex(8))
    record: Record[Any]
    bots: tuple[str | None, ...]
    links: Mapping[str, Link]
    version: int = 0
    credits: tuple[Credit, ...] = ()
    notices: tuple[Notice, ...] = ()
    proposal: Proposal | None = None
    is_supplied: bool = False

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
            links={new_token(): link for link in links},
        )

    # Reading

    @property
    def host_token(self) -> str:
        return next(token for token, link in self.links.items() if link.role == HOST)

    @property
    def is_over(self) -> bool:
        return self.record.outcome is not None

    @property
    def has_secrets(self) -> bool:
        return hides_something(self.record.game)

    @property
    def bot_to_move(self) -> str | None:
        return None if self.is_over else self.bots[self.record.state.player]

    @cached_property
    def people(self) -> list[int]:
        """The seats that are not a bot's."""
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    def holder(self, seat: int) -> str:
        """The token of a person's seat, which may be an invitation that is still open."""
        links = self.links.items()
        return next(token for token, link in links if seat in link.seats and not link.is_spent)

    def lender(self, seat: int) -> str | None:
        """The name of the person for whom a bot plays this seat."""
        lent = (pair for link in self.links.values() for pair in link.lent)
        return next((name for other, name in lent if other == seat), None)

    def is_turn_of(self, link: Link) -> bool:
        return not self.is_over and self.record.state.player in link.seats

    def is_alone(self, link: Link) -> bool:
        """Whether no other person has a seat or can take one back, so that help harms nobody."""
        is_lent = any(other.lent for other in self.links.values())
        return len(link.seats) == len(self.people) > 0 and not is_lent

    def may_download(self) -> bool:
        return self.is_over or not self.has_secrets

    def may_undo(self, link: Link) -> bool:
        """Not after the end of a game with secrets, since by then they can be downloaded."""
        return self.is_alone(link) and not (self.is_over and self.has_secrets)

    def live(self) -> LiveGame[Any]:
        """A copy of the game to change. The bots live in the pool, so no seat has one here."""
        return LiveGame.resume(self.record, [HUMAN] * len(self.bots))

    # Clocks

    @cached_property
    def clock(self) -> tuple[float, float] | None:
        """Each person's seconds, and the increment."""
        control: tuple[float, float] | None = time_limits(self.record)["clock"]
        return control

    @property
    def time_left(self) -> list[float] | None:
        """As the clocks stood at the last change."""
        return seconds_in(self.record, "TimeLeft", len(self.bots)) if self.clock else None

    @property
    def timed_seat(self) -> int | None:
        """Whose clock runs: a person's on turn, after the first move and once all have come."""
        if self.is_over or self.bot_to_move or not (self.record.moves and self.clock):
            return None
        have_come = all(self.links[self.holder(seat)].opened for seat in self.people)
        return self.record.state.player if have_come else None

    def after_seconds(self, seconds: float) -> Self:
        """This table when the running clock has lost so much, which may end the game."""
        if (seat := self.timed_seat) is None or not (left := self.time_left) or not self.clock:
            return self
        left[seat] = max(round(left[seat] - seconds, 3), 0)
        table = attrs.evolve(self, record=with_clock_tags(self.record, self.clock, left))
        return table if left[seat] else table._after(lambda live: live.outcome)

    # Changing

    def with_link(self, token: str, **changes: Any) -> Self:
        link = attrs.evolve(self.links[token], **changes)
        return attrs.evolve(self, links={**self.links, token: link})

    def with_notice(self, words: str, by: Sequence[int]) -> Self:
        number = self.notices[-1].number + 1 if self.notices else 0
        notice = Notice(number, len(self.record.moves), words, by)
        return attrs.evolve(self, notices=(*self.notices, notice)[-MAX_NOTICES:])

    def _after(self, change: Callable[[LiveGame[Any]], object]) -> Self:
        with (live := self.live()).paused():  # Only `after_seconds` takes time off a clock.
            change(live)
            record = attrs.evolve(live.record, players=self.record.players)
        return attrs.evolve(self, record=record, version=self.version + 1, proposal=None)

    def after_move(self, move: Any) -> Self:
        """A person's move ends a proposal, unless it is a draw that they have agreed to."""
        table, seat = self._after(lambda live: live.play(move)), self.record.state.player
        if self.bots[seat] and self.clock and self.time_left:  # A bot earns no increment.
            record = with_clock_tags(table.record, self.clock, self.time_left)
            table = attrs.evolve(table, record=record)
        if (proposal := self.proposal) is None or table.is_over:
            return table
        stands = self.bots[seat] or (proposal.kind == DRAW and seat in proposal.agreed)
        return attrs.evolve(table, proposal=proposal if stands else None)

    def after_loss(self, seat: int, cause: str | None = None) -> Self:
        """A resignation, or with a cause a bot's forfeit."""
        return self._after(lambda live: live.forfeit(seat, cause) if cause else live.resign(seat))

    def after_draw(self, *, stopped: bool = False) -> Self:
        return self._after(lambda live: live.agree_draw(stopped=stopped))

    def after_undo(self, seats: Sequence[int]) -> Self:
        try:
            table = self._after(lambda live: live.undo(*seats))
        except BoardGamesError as error:
            raise HTTPError(409, str(error)) from error
        kept = len(table.record.moves)
        credits = (one._replace(until=min(one.until, kept)) for one in self.credits)
        notices = (one._replace(at=min(one.at, kept)) for one in self.notices)
        return attrs.evolve(table, credits=tuple(credits), notices=tuple(notices))
