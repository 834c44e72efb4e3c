"""The input to a format's reader, and the description of a format."""

import io
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TextIO

import attrs

from boardgames.core.errors import BoardGamesError
from boardgames.options.building import Template
from boardgames.records.record import Record

MAX_GAME_CHARS = 10_000_000
MAX_BRANCH_DEPTH = 100
TOO_DEEP = f"branches are nested more than {MAX_BRANCH_DEPTH} deep"
NOT_UTF8 = "the text is not UTF-8; save the file in that encoding"
# How `surrogateescape` passes on the bytes that it cannot decode.
UNDECODED = re.compile("[\udc80-\udcff]")

_HEAD = 65_536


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
    """The lines of a file, and the position in it for error messages.

    Attributes:
        path: The file's name, or `None` for a text.
        head: The start of the text, by which formats recognize it.
        template: The game that the reader supplied, if any.
        options: The options to use where the file gives none.
        game: The number of the game that is being read.
    """

    def __init__(
        self,
        stream: TextIO,
        path: str | None,
        template: Template | None,
        options: Mapping[str, Any],
        *,
        max_moves: int | None = None,
        quiet: bool = False,
    ) -> None:
        self.path, self.template, self.options = path, template, options
        self._max_moves, self._quiet = max_moves, quiet
        self.game = 0
        self._stream = stream
        self._first_lines: list[str] = []
        size = 0
        while size < _HEAD and (line := stream.readline(MAX_GAME_CHARS + 1)):
            self._first_lines.append(line)
            size += len(line)
        self.head = "".join(self._first_lines)[:_HEAD]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number. A line longer than a game may be comes in pieces."""
        yield from enumerate(self._first_lines, 1)
        rest = iter(lambda: self._stream.readline(MAX_GAME_CHARS + 1), "")
        yield from enumerate(rest, len(self._first_lines) + 1)

    def _nested(self, text: str) -> "Source":
        """For a game that is packed within this source, under the same limits."""
        limits: dict[str, Any] = {"max_moves": self._max_moves, "quiet": self._quiet}
        return Source(io.StringIO(text, None), self.path, self.template, self.options, **limits)

    def check_size(self, characters: int, line: int) -> None:
        """Stop reading once the game that starts on this line has too many characters."""
        if characters > MAX_GAME_CHARS:
            reason = f"a game is longer than {MAX_GAME_CHARS:,} characters, so reading stops here"
            raise RecordError(reason, self.path, line, self.game + 1)

    def check_length(self, moves: int) -> None:
        """Refuse a line of play that is longer than the caller allows, before it is replayed."""
        if self._max_moves is not None and moves > self._max_moves:
            raise RecordError(f"a game here may have {self._max_moves:,} moves")

    def error(self, reason: object, line: int, move: int | None = None) -> RecordError:
        """An error at a line of the current game."""
        return RecordError(str(reason), self.path, line, self.game, move)

    def warn(self, reason: str, line: int) -> None:
        """Report something odd in a game that can still be read."""
        if not self._quiet:
            warnings.warn(str(self.error(reason, line)), RecordWarning, stacklevel=2)

    def attempt(
        self, line: int, read: Callable[..., Record[Any]], *arguments: Any
    ) -> Record[Any] | RecordError:
        """Call `read` for the next game. An error is returned, with its position added."""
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
        is_inline: Whether a command takes such text in place of a file's name.
    """

    name: str
    recognizes: Callable[[str], object]
    read: Callable[[Source], Iterator[Record[Any] | RecordError]]
    suffixes: tuple[str, ...] = ()
    write: Callable[[Record[Any]], str] | None = None
    is_inline: bool = False
