"""Making a study: of a table's game, of a browser's finished games, or of what was pasted."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from itertools import islice
from typing import Any

from boardgames.core.messages import counted
from boardgames.options.building import build
from boardgames.records.json_reading import Fields
from boardgames.records.source import RecordError
from boardgames.web import limits
from boardgames.web.catalog import title_of
from boardgames.web.forms import new_record, read_options
from boardgames.web.limits import HTTPError
from boardgames.web.manager import TableManager
from boardgames.web.names import credited_record
from boardgames.web.pasting import collected_warnings, pasted_games
from boardgames.web.permissions import permissions
from boardgames.web.room import Room
from boardgames.web.studies.chapter import Chapter, count_moves

_OWN_GAMES = 20
_MAX_BROKEN_GAMES = 5


def create(manager: TableManager, form: Fields, visitor: str) -> dict[str, Any]:
    """A study of tables is made once, and found again while they stay as they are."""
    store, origin, warnings = manager.store.studies, None, list[str]()
    if tables := _tables(manager, form, visitor):
        versions = [(token, room.table.version) for token, room in tables]
        origin = blake2b(repr(versions).encode(), digest_size=12).hexdigest()
        if known := store.made_from(visitor, origin):
            return {"token": known, "warnings": warnings}
        chapters = [
            Chapter(credited_record(room.table), room.table.links[token].claims)
            for token, room in tables
        ]
    else:
        chapters, warnings = _pasted(manager, form)
    first = chapters[0]
    noun = "game" if any(one.record.moves for one in chapters) else "position"
    what = first.title if len(chapters) == 1 else counted(len(chapters), noun)
    title = f"{title_of(manager.catalog.name_of(first.record.game))}: {what}"
    token = store.add(visitor, origin, title, [one.stored() for one in chapters])
    return {"token": token, "warnings": warnings}


def _tables(manager: TableManager, form: Fields, visitor: str) -> Sequence[tuple[str, Room]]:
    if token := form.take("link", str, ""):
        if not permissions(room := manager.room(token), room.table.links[token])["study"]:
            raise HTTPError(403, "this game can be studied once it is over")
        return [(token, room)]
    if not form.rest.get("ownGames"):
        return []
    if own := list(islice(_own_games(manager, visitor), _OWN_GAMES)):
        return own
    raise HTTPError(400, "you have finished no game yet that has an engine")


def _own_games(manager: TableManager, visitor: str) -> Iterator[tuple[str, Room]]:
    seen = set()
    for token, table in manager.store.visited(visitor):
        if table.is_over and table.links[token].claims and table.id not in seen:
            seen.add(table.id)
            with suppress(HTTPError):  # Its game has changed or is gone.
                if (room := manager.room(token)).scene.has_engine:
                    yield token, room


def _pasted(manager: TableManager, form: Fields) -> tuple[list[Chapter], list[str]]:
    """With nothing pasted, the start. A few games that cannot be read are left out."""
    template = manager.catalog.find(form.take("game", str))
    values = read_options(template, form.take("options", dict, {}))
    chapters, errors, moves = list[Chapter](), list[RecordError](), 0
    with collected_warnings() as warnings:
        for one in pasted_games(form, template, values):
            if isinstance(one, RecordError):
                errors.append(one)
            else:
                chapters.append(Chapter(one))
                moves += count_moves(one)
            if len(errors) > _MAX_BROKEN_GAMES:
                raise errors[0]
            if len(chapters) > limits.MAX_CHAPTERS or moves > limits.MAX_PASTED_MOVES:
                raise HTTPError(
                    413,
                    f"a study may have {limits.MAX_CHAPTERS} games and "
                    f"{limits.MAX_PASTED_MOVES:,} moves; `boardgames replay` takes any number",
                )
    if errors and not chapters:
        raise errors[0]
    left_out = [f"left out: {error}" for error in errors]
    return chapters or [Chapter(new_record(build(template, values)))], left_out + warnings
