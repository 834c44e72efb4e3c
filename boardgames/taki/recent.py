"""What each seat has lately played or could not play. All of it happened in plain sight."""

from typing import TYPE_CHECKING

from boardgames.taki.cards import Card
from boardgames.taki.moves import TakiMove

if TYPE_CHECKING:
    from boardgames.taki.table import Table

RECENT_MOVES = 8
# A card and its choice, or else `None` and the color that was missed; then the face that was.
RecentMove = tuple[Card | None, str | None, str | None]
# Each seat's last moves, oldest first. It is empty until the first move of a round.
Recent = tuple[tuple[RecentMove, ...], ...]


def by_seat(table: "Table") -> Recent:
    return table._recent or ((),) * table.game.seats


def with_move(table: "Table", move: TakiMove) -> Recent:
    recent, seat = list(by_seat(table)), table.player
    entry = (move.card, move.choice, None) if move.card else (None, *_missed(table, move))
    recent[seat] = (*recent[seat][1 - RECENT_MOVES :], entry)
    return tuple(recent)


def _missed(table: "Table", move: TakiMove) -> tuple[str | None, str | None]:
    """The color and the face that would have let the seat play a card instead."""
    if table.phase == "answer":
        return None, "breaker"
    if move.action != "draw":
        return None, None
    if table.debt:
        return None, "+2"
    needs_color = table.phase == "plus" and table.game.after_plus == "same-color"
    return table.color, None if needs_color else table.face
