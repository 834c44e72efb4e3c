"""PTN Ninja's links, which hold a whole game: PTN that is packed by lz-string."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any
from urllib.parse import parse_qs, unquote

import attrs

from boardgames.records.record import SHOWN_PLY, Record, shown_ply
from boardgames.records.source import RecordError, Source
from boardgames.tak.ptn.reading import read_ptn
from boardgames.tak.ptn.tokens import LOOKS_LIKE_PTN
from boardgames.tak.ptn.writing import write_ptn
from boardgames.tak.state import TakState

# The unpacked text can grow with the square of a link's length, and the library takes no limit.
# So the first of these bounds the memory, to about 100 MB.
MAX_PACKED_CHARS = 12_000
MAX_UNPACKED_CHARS = 250_000

_LINK = re.compile(r"(?<![\w.-])(?:[a-z]+\.)?ptn\.ninja/#?/?([^\s>]*)", re.IGNORECASE)
_SITE = "https://ptn.ninja/"
_NOT_PACKED = re.compile(r"[^A-Za-z0-9$+-]")
_ADDED_QUERY = re.compile(r"\?(?=\w+=)")  # As chat programs add for tracking.
_CUT_SHORT = "the link is damaged or cut short; copy all of it"


def looks_like_links(head: str) -> bool:
    """Words may come before the first, but no game that only mentions it."""
    before = head[: found.start()] if (found := _LINK.search(head)) else "{"
    return "{" not in before and not LOOKS_LIKE_PTN.search(before)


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
    """A game for each link. The words around them are passed over."""
    first, size, parts = 0, 0, list[str]()
    for number, line in chain(source.lines(), [(0, "")]):
        found, words = _LINK.findall(line), line.split()
        # A wrapped link goes on in lines without a space. Anything after its end is ignored.
        if parts and len(words) == 1 and not found:
            parts += words
            source.check_size(size := size + len(line), first)
            continue
        if parts:
            yield source.attempt(first, _read_link, source, "".join(parts))
        for link in found[:-1]:
            yield source.attempt(number, _read_link, source, link)
        first, size, parts = number, 0, found[-1:]


def _read_link(source: Source, link: str) -> Record[TakState]:
    path, _, query = _ADDED_QUERY.sub("&", link).partition("&")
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

    if "[" in text:  # Old links hold the PTN itself.
        return text
    text = _NOT_PACKED.split(text, maxsplit=1)[0]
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
    place = re.match("([0-9]{1,6})(!?)", query.get("ply", [""])[0])
    if not place or "targetBranch" in query:
        return record
    ply = str(int(place[1]) + len(place[2]))
    return attrs.evolve(record, tags=(*record.tags, (SHOWN_PLY, ply)))
