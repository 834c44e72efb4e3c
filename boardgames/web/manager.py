"""Loading and saving tables, and what goes on without a request: bots, clocks and presence."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from typing import Any

from boardgames.core.errors import cause_of
from boardgames.core.messages import describe_error
from boardgames.core.player import failure_cause
from boardgames.core.protocol import State
from boardgames.web import limits
from boardgames.web.bot_pool import BotPool
from boardgames.web.catalog import Catalog
from boardgames.web.limits import HTTPError
from boardgames.web.links import INVITATION
from boardgames.web.rematch import rematch_token, without_rematch
from boardgames.web.room import Room
from boardgames.web.store import Store
from boardgames.web.stored_table import StoredTable
from boardgames.web.table import WebTable

_IDLE_ROOMS_KEPT = 100
_PLIES_OF_AN_OPENING = 3
_SECONDS_BEFORE_SAVING_AGAIN = 2
_SECONDS_BETWEEN_TICKS = 0.5
_log = logging.getLogger(__name__)


class BrokenTableError(HTTPError):
    """A stored table whose game has been changed or removed."""


class TableManager:
    """Runs on one event loop. Never `await` between validating and saving.

    Attributes:
        pace: A bot takes at least this many seconds, so that people can follow it.
        max_viewers: How many event streams may be open in all.
    """

    def __init__(self, store: Store, pace: float, catalog: Catalog | None = None) -> None:
        self.store, self.pace, self.catalog = store, pace, catalog or Catalog()
        self.bots, self.max_viewers = BotPool(), limits.MAX_VIEWERS
        self._rooms: dict[str, Room] = {}

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        self.bots.close()

    def _table_id(self, token: str) -> str:
        if (table_id := self.store.table_id(token)) is None:
            raise HTTPError(404, "this link leads to no table")
        return table_id

    def stored(self, token: str) -> StoredTable:
        return self.store.read(self._table_id(token))

    def room(self, token: str) -> Room:
        room = self.room_of_any(token)
        if room.table.links[token].role == INVITATION:
            raise HTTPError(403, "an invitation must first be opened in a browser")
        return room

    def room_of_any(self, token: str) -> Room:
        table_id = self._table_id(token)
        if (room := self._rooms.pop(table_id, None)) is None:
            idle = [key for key, old in self._rooms.items() if not old.is_in_use]
            for key in idle[:-_IDLE_ROOMS_KEPT]:
                del self._rooms[key]
                self.bots.release(key)
            room = self._load(self.store.read(table_id))
        self._rooms[table_id] = room
        self._catch_up(room)
        return room

    def _load(self, stored: StoredTable) -> Room:
        try:
            room = Room(self._without_deleted_rematch(stored.load()), self.catalog)
            room.scene.draw(room.states[-1].view(None), room.names(), [])
        except Exception as error:  # The game's code may have changed in any way.
            cause = cause_of(error)
            _log.error("Cannot open the table %s: %s", stored.id, cause)
            # The cause may quote a secret.
            shown = f": {cause}" if stored.may_download() else ""
            raise BrokenTableError(
                400, f"this table's game has changed or is gone{shown}"
            ) from error
        return room

    def _without_deleted_rematch(self, table: WebTable) -> WebTable:
        token = rematch_token(table)
        return without_rematch(table) if token and not self.store.table_id(token) else table

    def add(self, table: WebTable, *changed: WebTable) -> None:
        if self.store.count() >= limits.MAX_TABLES:
            reason = f"the server holds its limit of {limits.MAX_TABLES:,} tables; delete some"
            raise HTTPError(507, reason)
        self.store.save(table, *changed)

    def delete(self, stored: StoredTable) -> None:
        self.store.delete(stored.id)
        self.bots.release(stored.id)
        if room := self._rooms.pop(stored.id, None):
            room.close()
        for earlier in self._rooms.values():
            if rematch_token(earlier.table) in stored.links:
                earlier.show(without_rematch(earlier.table_now()))

    def commit(self, room: Room, table: WebTable) -> None:
        """Save a table that was made from `room.table_now()`, and then show it."""
        self.store.save(table)
        if table.is_over or table.bots != room.table.bots:
            self.bots.release(table.id)
        room.show(table)
        self.start_bots(room)

    def check_viewer_limit(self, room: Room, token: str) -> None:
        here = sum(listener.token == token for listener in room.presence.listeners)
        everywhere = sum(len(each.presence.listeners) for each in self._rooms.values())
        if here >= limits.MAX_VIEWERS_PER_LINK:
            raise HTTPError(503, "too many pages are open on this link")
        if everywhere >= self.max_viewers:
            raise HTTPError(503, "too many pages are open on this server")

    def running_positions(self, visitor: str) -> list[State[Any]]:
        """Of the games that a browser is playing against other people, once past their opening."""
        positions = []
        for token in self.store.unfinished_with_friends(visitor):
            with suppress(HTTPError):  # Its game has changed or is gone.
                link = (table := self.room(token).table).links[token]
                is_under_way = not table.is_over and len(table.record.moves) >= _PLIES_OF_AN_OPENING
                if is_under_way and link.claims and not table.is_alone(link):
                    positions.append(table.record.state)
        return positions

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_TICKS)
            for room in [room for room in self._rooms.values() if room.is_in_use]:
                try:
                    self._catch_up(room)
                except Exception as error:
                    _log.error("Cannot end a game on time: %s", describe_error(error))

    def _catch_up(self, room: Room) -> None:
        if (table := room.table_now()).version != room.table.version:  # A clock has run out.
            self.commit(room, table)
        room.update_presence()

    def start_bots(self, room: Room) -> None:
        if room.table.bot_to_move and room.bot_task is None:
            room.bot_task = asyncio.create_task(self._let_bots_play(room))

    async def _let_bots_play(self, room: Room) -> None:
        """Bots among themselves play only while somebody watches."""
        try:
            while room.table.bot_to_move and (room.table.people or room.presence.listeners):
                await self._let_bot_move(room, room.table.bot_to_move)
        finally:
            room.bot_task = None

    async def _let_bot_move(self, room: Room, spec: str) -> None:
        version, pause = room.table.version, asyncio.create_task(asyncio.sleep(self.pace))
        move, cause = None, None
        try:
            move = await self.bots.move(room.table.id, spec, room.table.live())
        except Exception as error:
            cause = failure_cause(error)
            _log.error("The bot %s failed: %s", spec, cause)
        await pause
        if ((table := room.table).version, table.bot_to_move) != (version, spec):
            return
        seat = table.record.state.player
        try:
            self.commit(room, table.after_loss(seat, cause) if cause else table.after_move(move))
        except sqlite3.Error as error:
            _log.error("Cannot save a bot's move: %s", error)
            await asyncio.sleep(_SECONDS_BEFORE_SAVING_AGAIN)
