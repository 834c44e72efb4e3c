"""What each seat has lately played or could not play. All of it happened in plain sight."""

from array import array
from typing import TYPE_CHECKING

from boardgames.taki.moves import TakiMove

if TYPE_CHECKING:
    from boardgames.taki.table import Table

RECENT_MOVES = 8
# For each seat, the bytes of an `array("H")` with a number for each of `Deck.sightings`:
# `RECENT_MOVES` if its last move showed that, one less for each move since, and else 0.
# It is empty until the first move of a round.
Recent = tuple[bytes, ...]
_ONE_LESS = bytes([0, *range(255)])


def by_seat(table: "Table") -> Recent:
    if table._recent:
        return table._recent
    nothing = array("H", [0]) * sum(map(len, table.game._declared_deck.sightings))
    return (nothing.tobytes(),) * table.game.seats


def with_move(table: "Table", move: TakiMove) -> Recent:
    recent = list(by_seat(table))
    numbers = array("H", recent[table.player].translate(_ONE_LESS))
    played, chosen, colors, faces = table.game._declared_deck.sightings
    if move.card:
        numbers[played[move.card]] = RECENT_MOVES
        if move.choice in chosen:
            numbers[chosen[move.choice]] = RECENT_MOVES
    else:
        color, face = _missed(table, move)
        if color:
            numbers[colors[color]] = RECENT_MOVES
        if face in faces:
            numbers[faces[face]] = RECENT_MOVES
    recent[table.player] = numbers.tobytes()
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
