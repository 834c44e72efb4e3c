"""Reading and writing records in whichever format a file has."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, TextIO

from boardgames.core.configurable import check_names
from boardgames.core.errors import IllegalMoveError, NotationError
from boardgames.core.messages import quote
from boardgames.options.building import Template, options_of
from boardgames.options.registry import extra, extras_named, templates
from boardgames.records.atomic import write_atomically
from boardgames.records.json_format import JSON
from boardgames.records.json_reading import JSON_START
from boardgames.records.record import Record
from boardgames.records.source import (
    MAX_GAME_CHARS,
    NOT_UTF8,
    UNDECODED,
    Format,
    RecordError,
    Source,
)


def read_records(
    path: str | PathLike[str],
    *,
    on_error: Callable[[RecordError], object] | None = None,
    game: Template | None = None,
    **options: Any,
) -> Iterator[Record[Any]]:
    """Each game in a file, replayed and checked. The content tells the format.

    Args:
        path: The file, which is read as a stream.
        on_error: Is given the error of each game that cannot be read, and reading goes on.
            Left out, the first such error is raised.
        game: A game or class of yours that the file may name. No module is ever imported
            because a file names it.
        options: Game options for files that do not state them, such as `size=6`.

    Raises:
        RecordError: A game cannot be read.
        OSError: The file cannot be read.
    """
    if options:
        check_names(options, [key for one, _ in extras_named("formats") for key in options_of(one)])
    with open_text(path) as stream:
        for result in read_stream(stream, str(path), game, options):
            if not isinstance(result, RecordError):
                yield result
            elif on_error is None:
                raise result
            else:
                on_error(result)


def open_text(path: str | PathLike[str]) -> TextIO:
    # A byte that cannot be decoded spoils only the game that holds it.
    return Path(path).open(encoding="utf-8-sig", errors="surrogateescape")


def read_stream(
    stream: TextIO, name: str, game: Template | None, options: dict[str, Any]
) -> Iterator[Record[Any] | RecordError]:
    source = Source(stream, name, game, options)
    try:
        yield from format_of(source).read(source)
        if not source.game:
            raise RecordError("the file holds no game", name)
    except RecordError as error:
        yield error


def _formats(first: Template | None) -> Iterator[Format]:
    yield JSON
    if first is not None:
        yield from extra(first, "formats", ())
    for _, template in templates():
        yield from extra(template, "formats", ())


def looks_like_a_record(text: str, game: Template) -> bool:
    """Whether this starts as a file of this game does."""
    own = extra(game, "formats", ())
    return bool(JSON_START.match(text)) or any(one.recognizes(text) for one in own)


def format_of(source: Source) -> Format:
    head = source.head
    if not head.strip():
        raise RecordError("the file is empty", source.path)
    names: dict[str, None] = {}
    for candidate in _formats(source.template):
        if candidate.recognizes(head):
            return candidate
        names[candidate.name] = None
    if JSON_START.match(head):
        return JSON
    if "\0" in head or UNDECODED.search(head):
        raise RecordError(NOT_UTF8, source.path)
    raise RecordError(f"{quote(head.strip())} is none of: {', '.join(names)}", source.path)


def _by_suffix(path: Path, first: Template | None) -> Format:
    return next((one for one in _formats(first) if path.suffix.lower() in one.suffixes), JSON)


def writable_formats(game: Template) -> list[Format]:
    return [JSON, *(one for one in extra(game, "formats", ()) if one.write)]


def format_for(path: Path, game: Template) -> Format:
    """The format that a file's suffix asks for. One that no format claims means JSON."""
    if path.suffix.lower() == ".svg":
        raise RecordError("a picture cannot hold a game; use a .json file", str(path))
    if (wanted := _by_suffix(path, game)) not in writable_formats(game):
        raise RecordError(f"{wanted.name} cannot hold this game; use a .json file", str(path))
    return wanted


def can_be_rewritten(path: Path) -> bool:
    """Whether a file is in the format that writing to it would use."""
    with open_text(path) as stream:
        form = format_of(Source(stream, str(path), None, {}))
    return form is _by_suffix(path, None)


def record_text(record: Record[Any], form: Format) -> str:
    assert form.write, "only formats that can be written have suffixes"
    text = form.write(record)
    if len(text) > MAX_GAME_CHARS:
        raise RecordError(f"the game is longer than {MAX_GAME_CHARS:,} characters")
    return text


def write_records(
    path: str | PathLike[str],
    records: Record[Any] | Iterable[Record[Any]],
    *,
    overwrite: bool = False,
) -> None:
    """Write one record or many. The file is replaced at the end, and only if all went well.

    Args:
        path: Its suffix tells the format: one of the game's own, such as `.ptn`, or else JSON.
        records: They are written as they come.
        overwrite: Whether a file that is already there may be replaced.

    Raises:
        RecordError: The format cannot hold a game.
        OSError: The file exists, or cannot be written.
    """
    file = Path(path)
    each = [records] if isinstance(records, Record) else records
    texts = (record_text(_consistent(one), format_for(file, one.game)) for one in each)
    write_atomically(file, texts, overwrite=overwrite)


def _consistent(record: Record[Any]) -> Record[Any]:
    with suppress(IllegalMoveError, NotationError):
        if Record.from_moves(record.start, record.moves).state == record.state:
            return record
    raise RecordError("the moves do not lead to the record's state; use Record.from_moves")
