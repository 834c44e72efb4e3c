"""Loading tables, and authorizing and applying each request."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from typing import Any, TypeVar

from boardgames.arena.workers import portable
from boardgames.core.errors import ForfeitError
from boardgames.core.player import failure_cause
from boardgames.web import limits
from boardgames.web.bot_pool import BotPool, hint, move_values
from boardgames.web.catalog import Catalog
from boardgames.web.forms import new_record
from boardgames.web.limits import HTTPError
from boardgames.web.room import Room
from boardgames.web.store import Store
from boardgames.web.table import HOST, INVITATION, SPECTATOR, WebTable

T = TypeVar("T")

_IDLE_ROOMS_KEPT = 100
_SECONDS_BEFORE_SAVING_AGAIN = 2
_log = logging.getLogger(__name__)


class TableManager:
    """Runs on one event loop. Never `await` between validating and saving.

    Attributes:
        pace: A bot takes at least this many seconds, so that people can follow it.
    """

    def __init__(self, store: Store, pace: float, catalog: Catalog | None = None) -> None:
        self.store, self.pace, self.catalog = store, pace, catalog or Catalog()
        self._rooms: dict[str, Room] = {}
        self._bots = BotPool()

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        self._bots.close()

    def room(self, token: str) -> Room:
        room = self._room_of_any(token)
        if room.table.links[token].role == INVITATION:
            raise HTTPError(403, "an invitation must first be opened in a browser")
        return room

    def _room_of_any(self, token: str) -> Room:
        if (table_id := self.store.table_id(token)) is None:
            raise HTTPError(404, "this link leads to no table")
        if (room := self._rooms.pop(table_id, None)) is None:
            idle = [
                key
                for key, old in self._rooms.items()
                if not (old.listeners or old.bot_task or old.is_advising)
            ]
            for key in idle[:-_IDLE_ROOMS_KEPT]:
                del self._rooms[key]
                self._bots.release(key)
            room = Room(self.store.load(table_id), self.catalog)
        self._rooms[table_id] = room
        return room

    def add(self, table: WebTable, *changed: WebTable) -> None:
        if self.store.count() >= limits.MAX_TABLES:
            reason = f"the server holds its limit of {limits.MAX_TABLES:,} tables; delete some"
            raise HTTPError(507, reason)
        self.store.save(table, *changed)

    def _commit(self, room: Room, table: WebTable) -> None:
        self.store.save(table)
        room.show(table)
        if table.is_over:
            self._bots.release(table.id)
        self.start_bots(room)

    def check_viewer_limit(self, room: Room, token: str) -> None:
        here = [*room.listeners.values()].count(token)
        everywhere = sum(len(each.listeners) for each in self._rooms.values())
        if here >= limits.MAX_VIEWERS_PER_LINK or everywhere >= limits.MAX_VIEWERS:
            raise HTTPError(503, "too many pages are open on this link or this server")

    def visit(self, token: str, visitor: str) -> str:
        """The token to go on with: this one, or the one that an invitation is exchanged for."""
        room = self._room_of_any(token)
        link = room.table.links[token]
        if link.role == INVITATION:
            if not link.opened:
                self._commit(room, room.table.after_accepting(token))
            token = room.table.links[token].sequel or ""
            if link.opened and not self.store.has_visited(visitor, token):
                raise HTTPError(403, "this invitation has been used in another browser")
        elif not link.opened:
            self._commit(room, room.table.with_link(token, opened=True))
        self.store.note_visit(visitor, token)
        return token

    def _current(self, token: str, version: int) -> Room:
        room = self.room(token)
        if not room.table.links[token].seats:
            raise HTTPError(403, "this link holds no seat")
        if version != room.table.version:
            raise HTTPError(409, "the position has changed")
        return room

    def _on_turn(self, token: str, version: int) -> Room:
        room = self._current(token, version)
        if not room.table.is_turn_of(room.table.links[token]):
            raise HTTPError(
                409, "the game is over" if room.table.is_over else "it is not your turn"
            )
        return room

    def move(self, token: str, version: int, move: str) -> None:
        room = self._on_turn(token, version)
        self._commit(room, room.table.after_move(move))

    def undo(self, token: str, version: int) -> None:
        room = self._current(token, version)
        if not room.table.may_undo(room.table.links[token]):
            raise HTTPError(403, "moves cannot be taken back at this table")
        self._commit(room, room.table.after_undo(room.table.links[token]))

    def resign(self, token: str, version: int) -> None:
        room = self._current(token, version)
        seat = room.viewer(room.table.links[token], len(room.table.record.moves))
        if room.table.is_over or seat is None:
            raise HTTPError(409, "the game is over")
        self._commit(room, room.table.after_loss(seat))

    def rematch(self, token: str) -> str | None:
        """The link's token at the rematch, which the first request creates."""
        room = self.room(token)
        if (link := room.table.links[token]).sequel is None:
            if link.role == SPECTATOR or not room.table.is_over:
                raise HTTPError(403, "only a player can ask for a rematch, after the game")
            game, start = room.table.record.game, room.table.record.start
            old, new = room.table.rematch(new_record(game, None if game.has_chance else start))
            self.add(new, old)
            room.show(old)
        return room.table.links[token].sequel

    def delete(self, token: str) -> None:
        room = self.room(token)
        if room.table.links[token].role != HOST:
            raise HTTPError(403, "only whoever created a table can delete it")
        self.store.delete(room.table)
        self._rooms.pop(room.table.id).close()
        self._bots.release(room.table.id)

    async def hint(self, token: str, version: int) -> str:
        room = self._on_turn(token, version)
        live, spec = room.table.live(), room.scene.adviser
        view, context = live.view(live.state.player), portable(live.context())
        try:
            return await self._advise(room, token, hint, spec, view, context)
        except ForfeitError as error:
            raise HTTPError(500, f"{spec} has no hint: {error}") from error

    async def values(self, token: str, version: int) -> dict[str, Any]:
        room = self._on_turn(token, version)
        if not room.scene.solvable:
            raise HTTPError(400, "this game is not solved")
        return await self._advise(room, token, move_values, room.table.record.state)

    async def _advise(self, room: Room, token: str, work: Callable[..., T], *arguments: Any) -> T:
        if not room.table.is_alone(room.table.links[token]):
            raise HTTPError(403, "advice is only for games without other people")
        if room.is_advising:
            raise HTTPError(429, "advice is already being worked out")
        room.is_advising = True
        try:
            return await self._bots.run(work, *arguments)
        finally:
            room.is_advising = False

    def start_bots(self, room: Room) -> None:
        if room.table.bot_to_move and room.bot_task is None:
            room.bot_task = asyncio.create_task(self._let_bots_play(room))

    async def _let_bots_play(self, room: Room) -> None:
        """Bots among themselves play only while somebody watches."""
        try:
            while (spec := room.table.bot_to_move) and (None in room.table.bots or room.listeners):
                version, pause = room.table.version, asyncio.create_task(asyncio.sleep(self.pace))
                move, cause = None, None
                try:
                    move = await self._bots.move(room.table.id, spec, room.table.live())
                except Exception as error:
                    cause = failure_cause(error)
                    _log.error("The bot %s failed: %s", spec, cause)
                await pause
                if (table := room.table).version == version:
                    seat = table.record.state.player
                    after = table.after_loss(seat, cause) if cause else table.after_move(move)
                    try:
                        self._commit(room, after)
                    except sqlite3.Error as error:
                        _log.error("Cannot save a bot's move: %s", error)
                        await asyncio.sleep(_SECONDS_BEFORE_SAVING_AGAIN)
        finally:
            room.bot_task = None
