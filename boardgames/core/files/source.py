"""A file that is being read, and what a file format is."""

import json
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TextIO

import attrs

from boardgames.core.building import Template
from boardgames.core.errors import BoardGamesError, quote
from boardgames.core.record import Record

LONGEST_GAME = 10_000_000
DEEPEST_BRANCH = 100
TOO_DEEP = f"branches are nested more than {DEEPEST_BRANCH} deep"
NOT_UTF8 = "the text is not UTF-8; save the file in that encoding"
# How `surrogateescape` passes on the bytes that it cannot decode.
UNDECODED = re.compile("[\udc80-\udcff]")
JSON_START = re.compile(r'\s*\{\s*"[^"]*"\s*:')

_HEAD = 65_536
_BLANKS = re.compile(r"[\s\ufeff]*")


class RecordError(BoardGamesError, ValueError):
    """A record that cannot be read or written.

    Attributes:
        reason: What is wrong.
        path: The file, if there is one.
        line: The line in it, from 1, if known.
        game: The number of the game in the file, from 1, if known.
        move: The number of the move in its line of play, from 1, if a move is at fault.
    """

    def __init__(
        self,
        reason: str,
        path: str | None = None,
        line: int | None = None,
        game: int | None = None,
        move: int | None = None,
    ) -> None:
        super().__init__(reason, path, line, game, move)
        self.reason, self.path, self.line, self.game, self.move = reason, path, line, game, move

    def __str__(self) -> str:
        counts = {"line": self.line, "game": self.game, "ply": self.move}
        place = [self.path, *(f"{noun} {count}" for noun, count in counts.items() if count)]
        return f"{', '.join(filter(None, place))}: {self.reason}".removeprefix(": ")


class RecordWarning(UserWarning):
    """Something odd in a game that could still be read."""


class Source:
    """The lines of a file, and the place that messages name.

    Attributes:
        head: The start of the text, by which formats recognize it.
        template: The game that the reader supplied, if any.
        options: The options to use where the file gives none.
        game: The number of the game that is being read.
    """

    def __init__(
        self, stream: TextIO, path: str, template: Template | None, options: Mapping[str, Any]
    ) -> None:
        self.path, self.template, self.options = path, template, options
        self.game = 0
        self._stream = stream
        self._first_lines: list[str] = []
        size = 0
        while size < _HEAD and (line := stream.readline(LONGEST_GAME + 1)):
            self._first_lines.append(line)
            size += len(line)
        self.head = "".join(self._first_lines)[:_HEAD]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number. One past the limit on a game comes in pieces."""
        yield from enumerate(self._first_lines, 1)
        rest = iter(lambda: self._stream.readline(LONGEST_GAME + 1), "")
        yield from enumerate(rest, len(self._first_lines) + 1)

    def check_size(self, characters: int, line: int) -> None:
        if characters > LONGEST_GAME:
            reason = f"a game is longer than {LONGEST_GAME:,} characters, so reading stops here"
            raise RecordError(reason, self.path, line, self.game + 1)

    def error(self, reason: object, line: int, move: int | None = None) -> RecordError:
        return RecordError(str(reason), self.path, line, self.game, move)

    def warn(self, reason: str, line: int) -> None:
        warnings.warn(str(self.error(reason, line)), RecordWarning, stacklevel=2)

    def attempt(
        self, line: int, read: Callable[..., Record[Any]], *arguments: Any
    ) -> Record[Any] | RecordError:
        """Count a game and read it. A fault becomes an error that says where it is."""
        self.game += 1
        try:
            return read(*arguments)
        except RecordError as error:
            return self.error(error.reason, error.line or line, error.move)
        except BoardGamesError as error:
            return self.error(error, line)


@attrs.frozen
class Format:
    """A kind of file. A game offers its own as the extra `formats`.

    Attributes:
        name: What people call it.
        recognizes: Whether a file that starts with this text is of this kind.
        read: Yields each game, or the error that it ran into.
        suffixes: The endings of the files that `write` is for.
        write: One game as text. Several are written one after the other.
    """

    name: str
    recognizes: Callable[[str], object]
    read: Callable[[Source], Iterator[Record[Any] | RecordError]]
    suffixes: tuple[str, ...] = ()
    write: Callable[[Record[Any]], str] | None = None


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
