"""Reading and writing records in whichever format a file has."""

import io
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, TextIO

from boardgames.core.configurable import check_names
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
    _check_options(options)
    with open_text(path) as stream:
        yield from records_in(Source(stream, str(path), game, options), on_error)


def records_in(
    source: Source, on_error: Callable[[RecordError], object] | None = None
) -> Iterator[Record[Any]]:
    for result in read_source(source):
        if not isinstance(result, RecordError):
            yield result
        elif on_error is None:
            raise result
        else:
            on_error(result)


def loads(text: str, *, game: Template | None = None, **options: Any) -> Record[Any]:
    """The one game in a text, in any format. The other arguments are those of `read_records`.

    Raises:
        RecordError: The game cannot be read, or the text holds several.
    """
    if not isinstance(text, str):
        raise RecordError(f"this needs text, not {quote(text)}")
    _check_options(options)
    return only_record(text_source(text, game, options))


def text_source(
    text: str, game: Template | None, options: Mapping[str, Any], **settings: Any
) -> Source:
    return Source(io.StringIO(text.removeprefix("\ufeff"), None), None, game, options, **settings)


def only_record(source: Source) -> Record[Any]:
    first, *others = islice(read_source(source), 2)
    if isinstance(first, RecordError):
        raise first
    if others:
        raise RecordError(f"the {_noun(source)} holds several games; give one", source.path)
    return first


def _check_options(options: Mapping[str, Any]) -> None:
    if options:
        check_names(options, [key for one, _ in extras_named("formats") for key in options_of(one)])


def open_text(path: str | PathLike[str]) -> TextIO:
    # A byte that cannot be decoded spoils only the game that holds it.
    return Path(path).open(encoding="utf-8-sig", errors="surrogateescape")


def read_source(source: Source) -> Iterator[Record[Any] | RecordError]:
    try:
        yield from format_of(source).read(source)
        if not source.game:
            raise RecordError(f"the {_noun(source)} holds no game", source.path)
    except RecordError as error:
        yield error


def _noun(source: Source) -> str:
    return "text" if source.path is None else "file"


def _formats(first: Template | None) -> Iterator[Format]:
    yield JSON
    if first is not None:
        yield from extra(first, "formats", ())
    for _, template in templates():
        yield from extra(template, "formats", ())


def looks_like_a_record(text: str, game: Template) -> bool:
    """Whether this starts as a file of this game does, or is any game's position or link."""
    forms = (*extra(game, "formats", ()), *(one for one in _formats(game) if one.is_inline))
    return bool(JSON_START.match(text)) or any(one.recognizes(text) for one in forms)


def is_inline(text: str, game: Template | None = None) -> bool:
    """Whether text that could be a file's name is itself a game or a position."""
    # Unlike Path's, this test is safe for text that is too long to be a name.
    is_file = os.path.exists(text)  # noqa: PTH110
    return not is_file and any(one.is_inline and one.recognizes(text) for one in _formats(game))


def format_of(source: Source) -> Format:
    head = source.head
    if not head.strip():
        raise RecordError(f"the {_noun(source)} is empty", source.path)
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


def text_formats(game: Template) -> dict[str, Format]:
    """What `dumps` can write, by name in lower case."""
    own = (one for one in extra(game, "formats", ()) if one.write)
    return {one.name.lower(): one for one in (JSON, *own)}


def writable_formats(game: Template) -> list[Format]:
    """The formats for files."""
    return [one for one in text_formats(game).values() if one.suffixes]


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
    texts = (_checked_text(one, format_for(file, one.game)) for one in each)
    write_atomically(file, texts, overwrite=overwrite)


def dumps(record: Record[Any], format: str = "json") -> str:
    """A record as text, which `loads` reads. It holds every secret of the game.

    Args:
        record: The game.
        format: `"json"`, or one of the game's own, such as `"ptn"` or `"link"`.

    Raises:
        RecordError: The format cannot hold this game.
    """
    if not isinstance(record, Record):
        raise RecordError(f"this needs a record, such as live.record, not {quote(record)}")
    forms = text_formats(record.game)
    if (form := forms.get(str(format).lower())) is None:
        raise RecordError(f"this game is written as {' or '.join(forms)}, not as {quote(format)}")
    return _checked_text(record, form)


def _checked_text(record: Record[Any], form: Format) -> str:
    """A program can build a record that no game produces, so its text is read back first."""
    text = record_text(record, form)
    try:
        for result in form.read(text_source(text, record.game, {}, quiet=True)):
            if isinstance(result, RecordError):
                raise result
    except RecordError as error:
        raise RecordError(f"the record could not be read back: {error.reason}") from None
    return text
