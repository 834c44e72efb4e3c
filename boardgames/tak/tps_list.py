"""Reading a text of positions in TPS, as games without moves."""

import re
from collections.abc import Iterator

from boardgames.records.record import REPLAYED, Note, Record
from boardgames.records.source import NOT_UTF8, UNDECODED, RecordError, Source
from boardgames.tak.ptn.tags import start_of
from boardgames.tak.state import TakState

_QUOTE = "[\"'\u2018\u2019\u201c\u201d]"
_CELL = r"(?:x[1-8]?|[12]{1,200}[sc]?)"
_TAG = rf"\[\s*TPS\s*{_QUOTE}"
_BOARD = rf"(?:{_CELL}, ?){{0,7}}{_CELL}/\s*{_CELL}[,/\s]"
_START = re.compile(rf"(?<!\S)(?:{_TAG}|(?:TPS\W{{0,3}})?({_QUOTE}?{_BOARD}))", re.IGNORECASE)
# A line that starts with three numbers starts with the end of a wrapped board.
_END = re.compile(
    rf"(?:[ \t]|\n(?![12] [12] [0-9]))[12]\s+[0-9]+(?:\s*{_QUOTE})?(?:\s*\])?(?=[\s.;]|$)"
)
# A lone tag, or several in a row. Any other belongs to a game in PTN.
_TAGS = re.compile(rf"\s*{_TAG}[^\]]*\](?:\s*$|[ \t]*\n{_TAG})", re.IGNORECASE)
_MAX_LINES = 100


def looks_like_positions(head: str) -> bool:
    is_ptn = "[" in head or "{" in head
    return bool(_TAGS.match(head) if is_ptn else _START.search(head))


def read_positions(source: Source) -> Iterator[Record[TakState] | RecordError]:
    """The text before a position, and after it on its last line, becomes its comment."""
    first, tps, comments, size = 0, list[str](), list[str](), 0

    def finish(text: str) -> Record[TakState] | RecordError:
        result = source.attempt(first, _read_position, source, text, comments)
        tps.clear()
        comments.clear()
        return result

    for number, line in source.lines():
        source.check_size(size := len(line) + size * bool(tps or comments), number)
        if tps and (len(tps) == _MAX_LINES or line.isspace() or _is_whole(line)):
            yield finish("".join(tps))
        if not tps:
            if (start := _START.search(line)) is None:
                comments.append(line)
                continue
            comments.append(line[: start.start()])
            first, line = number, line[start.start(1 if start[1] else 0) :]
        tps.append(line)
        if end := _END.search(text := "".join(tps)):
            comments.append(text[end.end() :].lstrip(".; "))
            yield finish(text[: end.end()])
    if tps:
        yield finish("".join(tps))
    elif source.game and "".join(comments).strip():
        source.warn("the text after the last position is left out", number)


def _is_whole(line: str) -> bool:
    """Whether a line has as many rows as its first has squares, and so continues no other."""
    if not (_START.match(line) and _END.search(line)):
        return False
    cells = re.findall(_CELL, line.partition("/")[0].lower().removeprefix("[tps"))
    return line.count("/") + 1 == sum(int(one[1:] or 1) if one[0] == "x" else 1 for one in cells)


def _read_position(source: Source, tps: str, texts: list[str]) -> Record[TakState]:
    if any(map(UNDECODED.search, texts)):
        raise RecordError(NOT_UTF8)
    start = start_of({"tps": tps.strip()}, source.options)
    comments = [words for text in texts if (words := " ".join(text.split()).lstrip("# "))]
    return Record(
        start=start,
        players=("", ""),
        moves=(),
        state=start,
        outcome=start.outcome(),
        tags={"TPS": start.tps()} if tps.startswith("[") else (),
        notes={0: Note(comments)} if comments else {},
        _origin=REPLAYED,
    )
