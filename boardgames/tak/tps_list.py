"""Reading a text of positions in TPS, as games without moves."""

import re
from collections.abc import Iterator

from boardgames.core.errors import NotationError
from boardgames.records.record import REPLAYED, Note, Record
from boardgames.records.source import NOT_UTF8, UNDECODED, RecordError, Source
from boardgames.tak.ptn.tags import start_of
from boardgames.tak.ptn.tokens import LOOKS_LIKE_PTN, NUMBERED_MOVE
from boardgames.tak.state import TakState
from boardgames.tak.tps import read_tps

_QUOTE = "[\"'\u2018\u2019\u201c\u201d]"
_BODY = r"(?:[x1-8sc,/]|(?<=[,/])[ ]++(?=[x12])|[ \t]*+\n[ \t]*+(?=[x1-8sc,/]))"
# A line that starts with three numbers starts with the end of a wrapped board.
_TURN = r"(?:[ \t]++|[ \t]*+\n(?![12][ ][12][ ][0-9])[ \t]*+)[12]\s++[0-9]++"
_TPS = re.compile(
    rf"""(?:\[\s*TPS\s*|\bTPS:?[ ]*)? {_QUOTE}?
    (?<![\w,/.-]) (?!1/2) (?=[x12][x1-8sc]{{0,200}}+[,/]) (?=(?:(?!/){_BODY}){{1,400}}+/\s*[x12])
    (?P<tps>{_BODY}{{1,2000}}?{_TURN} | {_BODY}++.*) {_QUOTE}? \]?""",
    re.IGNORECASE | re.VERBOSE,
)
_ENDS_ONE = re.compile(r"[ \t][12][ \t]+[0-9]|^\s*$")
_TAG = re.compile(rf"\[\s*[\w-]++\s*+{_QUOTE}|{{")
_MAX_WRAPPED_LINES = 20


def looks_like_positions(head: str) -> bool:
    """Not if the rest is PTN, which has a TPS in a tag and may have one in a comment."""
    if not (first := _TPS.search(head)):
        return False
    rest = _TPS.sub("", head)
    moves = LOOKS_LIKE_PTN if first[0].startswith("[") else NUMBERED_MOVE
    return not (_TAG.search(rest) or moves.search(rest))


def read_positions(source: Source) -> Iterator[Record[TakState] | RecordError]:
    """The text before a position, and after it on its last line, becomes its comment."""
    before, size = list[str](), 0
    for line, text in _pieces(source):
        found, end = list(_TPS.finditer(text)), 0
        for index, match in enumerate(found):
            line += text.count("\n", end, match.start())
            before += text[end : match.start()].splitlines()
            end = match.end()
            after = "" if index + 1 < len(found) else text[end:].partition("\n")[0]
            for tps in _apart(match["tps"]):
                is_tag = match[0].startswith("[")
                yield source.attempt(line, _read_position, source, tps, [*before, after], is_tag)
                line, before = line + tps.count("\n"), []
            end += len(after)
        before += filter(str.strip, text[end:].splitlines())
        size = size * (not found) + len(text)
        source.check_size(size, line)
    if source.game and before:
        source.warn("the text after the last position is left out", line)


def _pieces(source: Source) -> Iterator[tuple[int, str]]:
    """Runs of lines that no position reaches beyond, each with its first line's number."""
    first, size, lines = 1, 0, list[str]()
    for number, line in source.lines():
        lines.append(line)
        source.check_size(size := size + len(line), first)
        if _ENDS_ONE.search(line):
            yield first, "".join(lines)
            first, size, lines = number + 1, 0, []
    yield first, "".join(lines)


def _apart(text: str) -> list[str]:
    """A board that lacks its turn runs on into the next position, which is then split off."""
    lines = text.splitlines(keepends=True)
    for count in range(min(len(lines), _MAX_WRAPPED_LINES)):
        try:
            read_tps(rest := "".join(lines[count:]))
        except NotationError:
            continue
        return ["".join(lines[:count]), rest] if count else [text]
    return [text]


def _read_position(source: Source, tps: str, texts: list[str], is_tag: bool) -> Record[TakState]:
    if any(map(UNDECODED.search, texts)):
        raise RecordError(NOT_UTF8)
    start = start_of({"tps": tps.strip()}, source.options)
    cleaned = (" ".join(text.split()).lstrip("#.,; ") for text in texts)
    comments = list(filter(None, cleaned))
    return Record(
        start=start,
        players=("", ""),
        moves=(),
        state=start,
        outcome=start.outcome(),
        tags={"TPS": start.tps()} if is_tag else (),
        notes={0: Note(comments)} if comments else {},
        _origin=REPLAYED,
    )
