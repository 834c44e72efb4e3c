"""A table as it is stored, which can be read even if its game has been changed or removed."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import attrs

from boardgames.core.outcome import STOPPED, drawn
from boardgames.records.json_format import from_json, to_json
from boardgames.records.json_reading import Fields
from boardgames.web.links import Link
from boardgames.web.table import Credit, Notice, Proposal, WebTable


@attrs.frozen
class StoredTable:
    """Its record, bots and details are as JSON holds them.

    Attributes:
        changed: When it was saved.
        details: The rest of the `WebTable`, and two facts that would take the game to work out:
            the `player` to move, and whether it `has_secrets`.
    """

    id: str
    version: int
    changed: float
    record: Mapping[str, Any]
    bots: Sequence[str | None]
    links: Mapping[str, Link]
    details: Mapping[str, Any]

    @classmethod
    def of(cls, table: WebTable, changed: float) -> Self:
        details = {
            "credits": table.credits,
            "notices": table.notices,
            "proposal": table.proposal,
            "is_supplied": table.is_supplied,
            "player": table.record.state.player,
            "has_secrets": table.has_secrets,
        }
        record = to_json(table.record)
        return cls(table.id, table.version, changed, record, table.bots, table.links, details)

    def load(self) -> WebTable:
        """Replays the moves, and raises whatever the game raises."""
        details = self.details
        return WebTable(
            id=self.id,
            version=self.version,
            record=from_json(Fields(dict(self.record))),
            bots=tuple(self.bots),
            links=self.links,
            credits=self.credits,
            notices=tuple(Notice(*one) for one in details["notices"]),
            proposal=details["proposal"] and Proposal(*details["proposal"]),
            is_supplied=details["is_supplied"],
        )

    @property
    def credits(self) -> tuple[Credit, ...]:
        return tuple(Credit(*one) for one in self.details["credits"])

    @property
    def is_over(self) -> bool:
        return "outcome" in self.record

    def may_download(self) -> bool:
        return self.is_over or not self.details["has_secrets"]

    def stopped(self) -> Self:
        """Ended with no winner."""
        record = {**self.record, "outcome": attrs.asdict(drawn(len(self.bots), STOPPED))}
        details = {**self.details, "proposal": None}
        return attrs.evolve(self, version=self.version + 1, record=record, details=details)
