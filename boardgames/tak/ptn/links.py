"""PTN Ninja's links, which hold a whole game: PTN that is packed by lz-string."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, unquote

import attrs

from boardgames.core.messages import quote
from boardgames.records.record import SHOWN_PLY, Record, shown_ply
from boardgames.records.source import RecordError, Source
from boardgames.tak.ptn.reading import read_ptn
from boardgames.tak.ptn.writing import write_ptn
from boardgames.tak.state import TakState

# The unpacked text can grow with the square of a link's length, and the library takes no limit.
# So the first of these bounds the memory, to under 200 MB.
MAX_PACKED_CHARS = 20_000
MAX_UNPACKED_CHARS = 250_000

LINK_START = re.compile(r"\s*<?(?:https?://)?(?:[a-z]+\.)?ptn\.ninja(?:/#?/?|$)", re.IGNORECASE)
_SITE = "https://ptn.ninja/"
_PACKED = re.compile(r"[A-Za-z0-9$+-]+")
_ADDED_QUERY = re.compile(r"\?(?=\w+=)")  # As chat programs add for tracking.
_CUT_SHORT = "the link is damaged or cut short; copy all of it"


def write_link(record: Record[Any]) -> str:
    from lzstring import LZString

    tags = [tag for tag in record.tags if tag[0] != SHOWN_PLY]
    text = write_ptn(attrs.evolve(record, tags=tags)).strip()
    # JavaScript's strings are made of UTF-16 code units.
    units = "".join(map(chr, memoryview(text.encode("utf-16")[2:]).cast("H")))
    packed = len(units) <= MAX_UNPACKED_CHARS and LZString.compressToEncodedURIComponent(units)
    if not packed or len(packed) > MAX_PACKED_CHARS:
        raise RecordError("the game is too long for a link; save it as PTN")
    ply = shown_ply(record)
    return _SITE + packed + ("" if ply is None else f"&ply={ply - 1}!" if ply else "&ply=0")


def read_links(source: Source) -> Iterator[Record[TakState] | RecordError]:
    """A game for each link. One that is wrapped goes on until a blank line, or the next link."""
    first, link = 0, ""
    for number, line in source.lines():
        if link and (line.isspace() or LINK_START.match(line)):
            yield source.attempt(first, _read_link, source, link)
            link = ""
        first, link = first if link else number, link + line.strip()
        source.check_size(len(link), first)
    if link:
        yield source.attempt(first, _read_link, source, link)


def _read_link(source: Source, link: str) -> Record[TakState]:
    if (site := LINK_START.match(link)) is None:
        raise RecordError(f"{quote(link)} is not a link to ptn.ninja")
    path, _, query = _ADDED_QUERY.sub("&", link[site.end() :].rstrip(">.")).partition("&")
    if re.match("(s|game)/", path):
        raise RecordError(
            "this short link holds no game, and nothing is fetched from the site. "
            "Open it there, and copy the PTN or the full link"
        )
    if not path:
        raise RecordError("the link holds no game")
    inner = source._nested(_unpack(unquote(path)))
    record, *others = [*read_ptn(inner)] or [RecordError("the link holds no game")]
    if isinstance(record, RecordError):
        raise RecordError(record.reason, move=record.move)
    if others:
        raise RecordError("the link holds several games")
    return _with_shown_ply(record, parse_qs(query))


def _unpack(text: str) -> str:
    from lzstring import LZString

    if not _PACKED.fullmatch(text):  # Old links hold the PTN itself.
        if "[" not in text:
            raise RecordError(_CUT_SHORT)
        return text
    if len(text) > MAX_PACKED_CHARS:
        raise RecordError(f"a link may have {MAX_PACKED_CHARS:,} characters; use a PTN file")
    units = None
    with suppress(IndexError, UnboundLocalError):  # How the library fails on broken input.
        units = LZString.decompressFromEncodedURIComponent(text)
    if not units:
        raise RecordError(_CUT_SHORT)
    if len(units) > MAX_UNPACKED_CHARS:
        raise RecordError(f"a link may unpack to {MAX_UNPACKED_CHARS:,} characters")
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _with_shown_ply(record: Record[TakState], query: dict[str, list[str]]) -> Record[TakState]:
    """`ply=12` is before the thirteenth move, and `ply=12!` after it."""
    place = re.fullmatch("([0-9]{1,6})(!?)", query.get("ply", [""])[0])
    if not place or "targetBranch" in query:
        return record
    ply = str(int(place[1]) + len(place[2]))
    return attrs.evolve(record, tags=(*record.tags, (SHOWN_PLY, ply)))
