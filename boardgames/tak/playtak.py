"""Playtak.com's server notation, as text and as rows of its game history in JSON or SQLite."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from boardgames.core.errors import BoardGamesError, NotationError
from boardgames.core.messages import quote
from boardgames.records.json_lists import LIST_START, list_items
from boardgames.records.json_reading import JSON_START, Fields, read_json
from boardgames.records.record import REPLAYED, Record
from boardgames.records.source import RecordError, Source
from boardgames.tak.game import Tak
from boardgames.tak.ptn.reading import resolve_outcome
from boardgames.tak.ptn.tags import parse_option
from boardgames.tak.state import TakState

LOOKS_LIKE_SERVER_TEXT = re.compile(r"\s*P +[A-H][1-8]\b", re.IGNORECASE)
LOOKS_LIKE_SQLITE = re.compile("SQLite format 3\0")
_EMPTY_LIST = re.compile(rf"{LIST_START.pattern}\s*\]")
# A view could run any query, and for any time.
_HAS_GAMES = """SELECT 1 FROM sqlite_master AS one, pragma_table_info(one.name) AS columns
    WHERE one.type = 'table' AND lower(one.name) = 'games' AND lower(columns.name) = 'notation'"""
_PLACEMENT = re.compile(r"p ([a-h][1-8])(?: ([wc]))?")
_SPREAD = re.compile(r"m ([a-h][1-8]) ([a-h][1-8])((?: [1-8]){1,7})")


def looks_like_history(head: str) -> bool:
    is_json = JSON_START.match(head) or LIST_START.match(head)
    return bool(is_json and ('"notation"' in head or _EMPTY_LIST.match(head)))


def to_ptn(server_move: str) -> str:
    text = " ".join(server_move.lower().split())
    if placement := _PLACEMENT.fullmatch(text):
        return {None: "", "w": "S", "c": "C"}[placement[2]] + placement[1]
    if spread := _SPREAD.fullmatch(text):
        origin, last, drops = spread[1], spread[2], spread[3].split()
        shift = ord(last[0]) - ord(origin[0]), ord(last[1]) - ord(origin[1])
        far = len(drops)
        direction = {(far, 0): ">", (-far, 0): "<", (0, far): "+", (0, -far): "-"}.get(shift)
        if direction is None:
            raise NotationError(f"the drops of {quote(server_move)} do not lead to its last square")
        return f"{sum(map(int, drops))}{origin}{direction}{''.join(drops)}"
    raise NotationError(f"cannot read {quote(server_move)} as a move such as P A1 or M A1 A3 1 2")


def _replay(source: Source, game: Tak, notation: str) -> dict[str, Any]:
    state, moves = game.start(), []
    texts = notation.strip().removesuffix(",")
    source.check_length(texts.count(",") + 1)
    for number, text in enumerate(texts.split(",") if texts else (), 1):
        try:
            moves.append(state.check_move(to_ptn(text.strip())))
        except BoardGamesError as error:
            raise RecordError(str(error), move=number) from None
        state = state.apply(moves[-1])
    return {"start": game.start(), "moves": tuple(moves), "state": state, "_origin": REPLAYED}


def read_server_text(source: Source) -> Iterator[Record[TakState] | RecordError]:
    """A game for each line. After a comma, it goes on in the next one."""
    first, size = 0, 0
    lines: list[str] = []
    for number, line in source.lines():
        first, size = first if lines else number, size + len(line)
        source.check_size(size, first)
        if line.strip():
            lines.append(line)
            if not line.rstrip().endswith(","):
                yield source.attempt(first, _read_text, source, "".join(lines))
                size, lines = 0, []
    if lines:
        yield source.attempt(first, _read_text, source, "".join(lines))


def _read_text(source: Source, notation: str) -> Record[TakState]:
    if "size" not in source.options:
        raise RecordError("this notation has no size; give it with --size, or as size=")
    played = _replay(source, Tak(**source.options), notation)
    return Record(players=("", ""), outcome=played["state"].outcome(), **played)


def read_history(source: Source) -> Iterator[Record[TakState] | RecordError]:
    """Rows that follow each other, an array of them, or the API's pages."""
    if not LIST_START.match(source.head):
        return read_json(source, partial(_read_row, source))
    return (source.attempt(line, _read_row, source, row, line) for line, row in list_items(source))


def read_database(source: Source) -> Iterator[Record[TakState] | RecordError]:
    """The table `games` of an SQLite file."""
    import sqlite3

    if source.path is None:
        raise RecordError("an SQLite database cannot be read as text; open it as a file")
    address = f"{Path(source.path).resolve().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True)) as database:
            database.text_factory = partial(str, encoding="utf-8", errors="replace")
            database.row_factory = sqlite3.Row
            if not database.execute(_HAS_GAMES).fetchone():
                raise RecordError("the database has no table of playtak's games", source.path)
            for row in database.execute("SELECT * FROM games"):
                values = {name.lower(): row[name] for name in row.keys() if row[name] is not None}  # noqa: SIM118
                yield source.attempt(0, _read_row, source, values, 0)
    except sqlite3.Error as error:
        raise RecordError(f"cannot read the database: {error}", source.path) from None


def _read_row(source: Source, value: object, line: int) -> Record[TakState]:
    row, options = value if isinstance(value, Fields) else Fields(value), dict(source.options)
    for column, name in [("size", "size"), ("pieces", "stones"), ("capstones", "capstones")]:
        if (count := row.take(column, int, -1)) != -1:
            options[name] = count
    if "size" not in options:
        raise RecordError("the field 'size' is missing")
    if (half_flats := row.take("komi", int, None)) is not None:
        options["komi"] = half_flats / 2 if half_flats.bit_length() < 32 else half_flats
    if opening := row.take("opening", str, "").strip():
        options["opening"] = parse_option("opening", opening)
    played = _replay(source, Tak(**options), row.take("notation", str))
    players = row.take("player_white", str, ""), row.take("player_black", str, "")
    result = row.take("result", str, "")
    tags = [("Result", result), *_date_tags(row.take("date", int, None))]
    for column, value in row.rest.items():
        tags.append(
            (column, value if isinstance(value, str) else json.dumps(value, default=bytes.hex))
        )
    outcome = resolve_outcome(source, line, played["state"], {"result": result})
    return Record(players=players, outcome=outcome, tags=tuple(tags), **played)


def _date_tags(milliseconds: int | None) -> list[tuple[str, str]]:
    if milliseconds is None:
        return []
    try:
        moment = datetime.fromtimestamp(milliseconds / 1000, UTC)
    except (OverflowError, ValueError, OSError):
        raise RecordError(f"the date {quote(milliseconds)} is out of range") from None
    return [("Date", f"{moment:%Y.%m.%d}"), ("Time", f"{moment:%H:%M:%S}")]
