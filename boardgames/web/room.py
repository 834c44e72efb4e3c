"""A table in memory: its past states, its running clock, and who is at it."""

import asyncio
from functools import cache, partial
from time import monotonic
from typing import Any, NamedTuple

from boardgames.core.protocol import State
from boardgames.records.formats import writable_formats
from boardgames.web import limits
from boardgames.web.catalog import Catalog
from boardgames.web.links import INVITATION, Link
from boardgames.web.names import players_at, shown_names
from boardgames.web.presence import AWAY, HERE, Presence
from boardgames.web.scenes import GameScene
from boardgames.web.table import WebTable

BOT, EXPECTED, INVITED, IDLE = "bot", "expected", "invited", "idle"


class LogEntry(NamedTuple):
    """One move, with the name of whoever made it and the scene's `place_in_log`."""

    seat: int
    text: str
    words: str
    name: str
    place: tuple[int, int] | None


class Room:
    """The current version of one table.

    Attributes:
        states: The start, and the state after each move.
        statuses: For each seat `BOT`, `EXPECTED`, `INVITED`, `IDLE`, or its holder's presence.
        revision: Counts the changes that pages were told of, so that one can tell if it missed any.
        bot_task: The task that plays the bots' moves.
        advised: The tokens for which advice is being worked out.
    """

    def __init__(self, table: WebTable, catalog: Catalog) -> None:
        self.scene = GameScene(table.record.game)
        self.game_name = catalog.name_of(table.record.game)
        self.script_name = catalog.script_name(self.scene, self.game_name)
        self.formats = {form.name: form for form in writable_formats(table.record.game)}
        self._shown_names = cache(
            partial(shown_names, game=table.record.game, labels=self.scene.bots)
        )
        self.presence, self.revision, self.is_closed = Presence(), 0, False
        self.bot_task: asyncio.Task[None] | None = None
        self.advised: set[str] = set()
        self.states: list[State[Any]] = [table.record.start]
        self.log: list[LogEntry] = []
        self.table, self._moved_at, self._paused_until = table, monotonic(), 0.0
        self.show(table)

    def show(self, table: WebTable) -> None:
        """Take the next table, which has more moves, fewer or the same."""
        old, moves, self._shown_at = self.table, table.record.moves, monotonic()
        if (table.version, table.bots, len(table.links)) != (old.version, old.bots, len(old.links)):
            self._moved_at = self._shown_at
        if (table.record.players, table.credits) != (old.record.players, old.credits):
            self.log.clear()
        self.table, self._timed_seat = table, table.timed_seat
        del self.states[len(moves) + 1 :], self.log[len(moves) :]
        for move in moves[len(self.states) - 1 :]:
            self.states.append(self.states[-1].apply_unchecked(move))
        self.log += map(self._log_entry, range(len(self.log), len(moves)))
        is_next_move = table.clock and len(moves) == len(old.record.moves) + 1
        if is_next_move and self.scene.starts_new_round(*self.states[-2:]):
            self._paused_until = self._shown_at + limits.SECONDS_BETWEEN_ROUNDS
        self.statuses = self._statuses()
        self._wake()

    def _log_entry(self, at: int) -> LogEntry:
        before, after = self.states[at : at + 2]
        move, names = self.table.record.moves[at], self.names(at)
        words, place = self.scene.narrate(before, move, after, names), self.scene.place(before)
        return LogEntry(before.player, str(move), words, names[before.player], place)

    def _wake(self, *, only_pages: bool = False) -> None:
        self.revision += 1
        for listener in self.presence.listeners:
            if listener.is_page or not only_pages:
                listener.changed.set()

    def close(self) -> None:
        self.is_closed = True
        if self.bot_task:
            self.bot_task.cancel()
        self._wake()

    @property
    def is_in_use(self) -> bool:
        is_timed = self._timed_seat is not None
        return bool(self.presence.listeners or self.bot_task or self.advised or is_timed)

    def table_now(self) -> WebTable:
        """The table with its clocks as they stand. Every change starts from this one."""
        used = max(monotonic() - max(self._shown_at, self._paused_until), 0)
        return self.table if self._timed_seat is None else self.table.after_seconds(used)

    @property
    def pause_left(self) -> float:
        """For how many seconds the clocks still wait between two rounds."""
        return max(self._paused_until - monotonic(), 0)

    def names(self, at: int | None = None) -> list[str]:
        """What to call those who have the seats, or who had them after `at` moves."""
        players = self.table.record.players
        then = players if at is None else players_at(players, self.table.credits, at)
        return self._shown_names(then)

    def name_of(self, link: Link) -> str:
        names = self.names()
        lenders = (name or self.table.record.game.seat_name(seat) for seat, name in link.lent)
        return " and ".join([*(names[seat] for seat in link.seats), *lenders]) or "The host"

    def viewer(self, link: Link, moves: int) -> int | None:
        """Whose view a link gets. With several seats, that of the one which last had a turn."""
        turns = (self.states[at].player for at in range(moves, -1, -1))
        if len(link.seats) > 1:
            return next((seat for seat in turns if seat in link.seats), link.seats[0])
        return link.seats[0] if link.seats else None

    def update_presence(self) -> None:
        if (statuses := self._statuses()) != self.statuses:
            self.statuses = statuses
            self._wake(only_pages=True)

    def _statuses(self) -> list[str]:
        return [BOT if bot else self._status(seat) for seat, bot in enumerate(self.table.bots)]

    def _status(self, seat: int) -> str:
        table = self.table
        if (presence := self.presence.of(token := table.holder(seat))) != HERE:
            if (link := table.links[token]).opened:
                return presence
            # Somebody whose link is their own gets time to come, as from a game to its rematch.
            return INVITED if link.role == INVITATION or presence == AWAY else EXPECTED
        is_awaited = not table.is_over and table.record.state.player == seat
        is_slow = monotonic() - self._moved_at > limits.IDLE_SECONDS
        return IDLE if is_awaited and is_slow and self._timed_seat is None else HERE
