"""One request by the holder of a link, with the checks that actions share."""

from functools import cached_property

import attrs

from boardgames.core.protocol import GAME_OVER, check_seat
from boardgames.records.json_reading import Fields
from boardgames.web.limits import HTTPError
from boardgames.web.links import Link
from boardgames.web.manager import TableManager
from boardgames.web.permissions import permissions
from boardgames.web.room import Room
from boardgames.web.table import WebTable


@attrs.frozen
class Call:
    """`visitor` identifies the browser, by its cookie."""

    manager: TableManager
    token: str
    message: Fields
    visitor: str

    @cached_property
    def room(self) -> Room:
        return self.manager.room(self.token)

    @cached_property
    def table(self) -> WebTable:
        """As the request finds it."""
        return self.room.table_now()

    @property
    def link(self) -> Link:
        return self.table.links[self.token]

    @property
    def name(self) -> str:
        return self.room.name_of(self.link)

    def take_seat(self) -> int:
        seat: int = self.message.take("seat", int)
        check_seat(self.table.record.game, seat)
        return seat

    def commit(self, table: WebTable, notice: str | None = None) -> None:
        self.manager.commit(
            self.room, table.with_notice(notice, self.link.seats) if notice else table
        )

    def check_seated(self) -> None:
        if not self.link.seats:
            raise HTTPError(403, "this link holds no seat")

    def check_running(self) -> None:
        if self.table.is_over:
            raise HTTPError(409, GAME_OVER)

    def check_version(self) -> None:
        if self.message.take("version", int) != self.table.version:
            raise HTTPError(409, "the position has changed")

    def check_turn(self) -> None:
        self.check_seated()
        self.check_version()
        self.check_running()
        if not self.table.is_turn_of(self.link):
            raise HTTPError(409, "it is not your turn")

    def check_may(self, action: str, refusal: str) -> None:
        if not permissions(self.room, self.link)[action]:
            raise HTTPError(403, refusal)
