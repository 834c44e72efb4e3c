"""A table in memory: its past states, its listeners, and what each link is shown."""

import asyncio
import json
from typing import Any

from boardgames.core.protocol import State, hides_something, seat_names
from boardgames.records.formats import writable_formats
from boardgames.render.wording import describe_forfeit, describe_outcome
from boardgames.web.catalog import Catalog, title_of
from boardgames.web.scenes import GameScene
from boardgames.web.table import FRIEND, HOST, INVITATION, Link, WebTable


class Room:
    """The current version of one table.

    Attributes:
        listeners: For each open stream, the event that wakes it, and its token.
        bot_task: The task that plays the bots' moves.
    """

    def __init__(self, table: WebTable, catalog: Catalog) -> None:
        self.scene = GameScene(table.record.game)
        self.game_name = catalog.name_of(table.record.game)
        self._script_name = catalog.script_name(self.scene, self.game_name)
        self.formats = {form.name: form for form in writable_formats(table.record.game)}
        self.listeners: dict[asyncio.Event, str] = {}
        self.bot_task: asyncio.Task[None] | None = None
        self.is_advising = self.is_closed = False
        self._states: list[State[Any]] = [table.record.start]
        self._log: list[tuple[int, str, str]] = []
        self.show(table)

    def show(self, table: WebTable) -> None:
        """Take the next version, which has either more moves or fewer."""
        self.table, moves = table, table.record.moves
        del self._states[len(moves) + 1 :], self._log[len(moves) :]
        for move in moves[len(self._log) :]:
            before = self._states[-1]
            self._states.append(before.apply_unchecked(move))
            words = self.scene.narrate(before, move, self._states[-1], self.names)
            self._log.append((before.player, str(move), words))
        self.wake()

    def wake(self) -> None:
        for event in self.listeners:
            event.set()

    def close(self) -> None:
        self.is_closed = True
        if self.bot_task:
            self.bot_task.cancel()
        self.wake()

    @property
    def movers(self) -> list[int]:
        return [seat for seat, _, _ in self._log]

    @property
    def names(self) -> list[str]:
        record, labels = self.table.record, self.scene.bots
        names = [
            labels[name].partition(",")[0] if name in labels else name for name in record.players
        ]
        return [
            f"{name} {seat}"
            if name and names.count(name) > 1
            else name or record.game.seat_name(seat)
            for seat, name in enumerate(names)
        ]

    def viewer(self, link: Link, moves: int) -> int | None:
        """Whose view a link gets. With several seats, that of the one which last had a turn."""
        turns = (self._states[at].player for at in range(moves, -1, -1))
        if len(link.seats) > 1:
            return next((seat for seat in turns if seat in link.seats), link.seats[0])
        return link.seats[0] if link.seats else None

    def snapshot(self, token: str, at: int | None = None) -> str:
        """As JSON, all that the holder of a link is sent, now or as it was after `at` moves."""
        table, record = self.table, self.table.record
        link, total = table.links[token], len(record.moves)
        at = total if at is None else max(0, min(at, total))
        # Until the end, people who share a screen see the past only from the current seat.
        state, viewer = self._states[at], self.viewer(link, at if table.is_over else total)
        view = state.view(viewer)
        moves = view.legal_moves() if at == total and table.is_turn_of(link) else ()
        alone = table.is_alone(link)
        facts = {
            "moves": list(map(self.scene.describe_move, moves)),
            "version": table.version,
            "game": self.game_name,
            "title": title_of(self.game_name),
            "table": self._script_name,
            "names": self.names,
            "seatNames": seat_names(record.game),
            "bots": [bot is not None for bot in table.bots],
            "seats": link.seats,
            "viewer": viewer,
            "secrets": hides_something(record.game),
            "player": state.player,
            "at": at,
            "log": self._log,
            **self.scene.draw(view, record.moves[at - 1] if at else None, self.names),
            "result": self._result(),
            "may": {
                "hint": alone and bool(moves),
                "values": alone and self.scene.solvable,
                "undo": table.may_undo(link) and any(seat in link.seats for seat in self.movers),
                "resign": bool(link.seats) and not table.is_over,
                "rematch": table.is_over and (link.role in (HOST, FRIEND) or bool(link.sequel)),
            },
            "formats": list(self.formats) if table.may_download() else [],
            "invitations": self._invitations() if link.role == HOST else [],
            "rematchWaits": link.sequel is not None,
        }
        return json.dumps(facts, separators=(",", ":"))

    def _result(self) -> str | None:
        record, names = self.table.record, self.names
        if record.outcome is None:
            return None
        words = describe_outcome(record.game, record.outcome, names)
        return " ".join(filter(None, [words, describe_forfeit(record, names)]))

    def _invitations(self) -> list[dict[str, Any]]:
        secret = hides_something(self.table.record.game)
        return [
            {"seats": link.seats, "opened": link.opened}
            | ({} if secret and link.opened and link.seats else {"token": token})
            for token, link in self.table.links.items()
            if link.role != HOST and not (link.role == INVITATION and link.opened)
        ]
