"""Who is credited with each move, and what the page calls them."""

from collections.abc import Mapping, Sequence
from itertools import islice
from string import ascii_uppercase
from typing import Any

import attrs

from boardgames.core.errors import OptionError
from boardgames.core.protocol import Game
from boardgames.records.record import Note, Record
from boardgames.web.limits import MAX_NAME_CHARS
from boardgames.web.table import Credit, WebTable

_LETTERS = dict(enumerate(ascii_uppercase))


def checked_name(typed: str) -> str:
    if len(name := typed.strip()) > MAX_NAME_CHARS:
        raise OptionError(f"a name may have {MAX_NAME_CHARS} characters")
    return name


def bot_name(label: str) -> str:
    """Without the remark that a label may have after a comma."""
    return label.partition(",")[0]


def shown_names(players: Sequence[str], game: Game[Any], labels: Mapping[str, str]) -> list[str]:
    """A bot goes by its label, a nameless person by the seat, and namesakes get a letter.

    A number after a name would read as part of the move that follows it.
    """
    names = [bot_name(labels[name]) if name in labels else name for name in players]
    return [
        f"{name} {_LETTERS.get(seat, seat)}"
        if name and names.count(name) > 1
        else name or game.seat_name(seat)
        for seat, name in enumerate(names)
    ]


def players_at(players: Sequence[str], credits: Sequence[Credit], moves: int) -> tuple[str, ...]:
    """Who had each seat after so many moves, from those who have them now."""
    former = {seat: name for seat, name, until in reversed(credits) if moves < until}
    return tuple(former.get(seat, name) for seat, name in enumerate(players))


def with_player(table: WebTable, seat: int, name: str) -> WebTable:
    """Another player in a seat. The earlier one keeps the credit for their moves, and a result."""
    record, credits = table.record, table.credits
    old, made = record.players[seat], len(record.moves)
    if old == name:
        return table
    since = max((one.until for one in credits if one.seat == seat), default=0)
    has_moved = any(state.player == seat for state in islice(record.states(), since, made))
    if has_moved or table.is_over:
        credits += (Credit(seat, old, made + table.is_over),)
    players = (*record.players[:seat], name, *record.players[seat + 1 :])
    return attrs.evolve(table, record=attrs.evolve(record, players=players), credits=credits)


def credited_record(table: WebTable) -> Record[Any]:
    """The record to download, with a comment wherever a seat changed hands."""
    record, credits, notes = table.record, table.credits, dict(table.record.notes)
    for seat, name, until in credits:
        was_used = until and players_at(record.players, credits, until - 1)[seat] == name
        if was_used and until <= len(record.moves):
            note, side = notes.get(until, Note()), record.game.seat_name(seat)
            words = f"Up to here, {side} was played by {name or 'somebody else'}."
            notes[until] = attrs.evolve(note, comments=(*note.comments, words))
    players = players_at(record.players, credits, len(record.moves))
    return attrs.evolve(record, players=players, notes=notes)
