"""Reading JSON objects from a file, and checking their fields."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from boardgames.core.messages import quote
from boardgames.records.record import Record
from boardgames.records.source import NOT_UTF8, UNDECODED, RecordError, Source

JSON_START = re.compile(r'\s*\{\s*"[^"]*"\s*:')
_BLANKS = re.compile(r"[\s\ufeff]*")


def read_json(
    source: Source, read: Callable[["Fields", int], Record[Any]]
) -> Iterator[Record[Any] | RecordError]:
    """A game for each JSON object. One may be spread over lines, if they are indented."""
    decoder = json.JSONDecoder()
    for line, text in _unindented(source):
        end = 0
        while (blanks := _BLANKS.match(text, end)) and (start := blanks.end()) < len(text):
            line += text.count("\n", end, start)
            try:
                value, end = decoder.raw_decode(text, start)
                if UNDECODED.search(text, start, end):
                    raise ValueError(NOT_UTF8)
            except (ValueError, RecursionError) as error:
                source.game += 1
                line += text.count("\n", start, getattr(error, "pos", start))
                yield source.error(f"cannot read the JSON: {getattr(error, 'msg', error)}", line)
                break
            yield source.attempt(line, lambda value, at: read(Fields(value), at), value, line)
            line += text.count("\n", start, end)


def _unindented(source: Source) -> Iterator[tuple[int, str]]:
    first, size = 1, 0
    lines: list[str] = []
    for number, line in source.lines():
        if line.startswith("{") and lines:
            yield first, "".join(lines)
            first, size, lines = number, 0, []
        lines.append(line)
        size += len(line)
        source.check_size(size, first)
    yield first, "".join(lines)


_KINDS = {str: "text", int: "a whole number", float: "a number", list: "a list", dict: "an object"}
_REQUIRED: Any = object()


def expect(value: Any, kind: type, name: str) -> Any:
    """A JSON value, if it is of this kind."""
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise RecordError(f"{name} must be {_KINDS[kind]}, not {quote(value)}")
    return value


class Fields:
    """The fields of a JSON object, which are taken out one by one."""

    def __init__(self, value: object, name: str = "a game") -> None:
        self.rest: dict[str, Any] = dict(expect(value, dict, name))

    def take(self, key: str, kind: type, default: Any = _REQUIRED) -> Any:
        value = self.rest.pop(key, None)
        if value is not None:
            return expect(value, kind, repr(key))
        if default is _REQUIRED:
            raise RecordError(f"the field {key!r} is missing")
        return default

    def take_list(self, key: str, kind: type, default: Any = _REQUIRED) -> Any:
        items = self.take(key, list, default)
        return items and tuple(expect(item, kind, f"each of {key!r}") for item in items)

    def finish(self) -> None:
        """Refuse a field that would otherwise be lost."""
        for key in self.rest:
            raise RecordError(f"unknown field {quote(key)}")
