"""The positions and games that a form has pasted or opened."""

import warnings
from base64 import b64decode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from boardgames.core.errors import BoardGamesError
from boardgames.options.building import Template, build, options_of
from boardgames.options.registry import options_in
from boardgames.records.formats import looks_like_a_record, open_text, read_source, text_source
from boardgames.records.json_reading import Fields
from boardgames.records.record import Record
from boardgames.records.source import RecordError, RecordWarning, Source
from boardgames.web.limits import MAX_MOVES, HTTPError

_MAX_WARNINGS = 12


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """The list is filled when the block ends."""
    messages: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=RecordWarning) as caught:
        yield messages
    messages += [str(warning.message) for warning in caught[:_MAX_WARNINGS]]


def pasted_games(
    form: Fields, template: Template, values: Mapping[str, Any]
) -> Iterator[Record[Any] | RecordError]:
    """Those of `text`, or of a binary `file` in Base64. There are none if the form has neither."""
    text = form.take("text", str, "").removeprefix("\ufeff").strip()
    shown = {name: one.default for name, one in options_of(template).items() if one.headline}
    if encoded := form.take("file", str, ""):
        yield from _read_file(encoded, shown | {**values})
    elif text:
        try:
            game = build(template, {**values} | options_in(template, text))
            position = Record.from_moves(game.read_position(text), ())
        except BoardGamesError:
            if "\n" not in text and not looks_like_a_record(text, template):
                raise
            yield from read_source(text_source(text, None, shown | {**values}, max_moves=MAX_MOVES))
        else:
            yield position


def _read_file(encoded: str, options: Mapping[str, Any]) -> Iterator[Record[Any] | RecordError]:
    try:
        data = b64decode(encoded, validate=True)
    except ValueError:
        raise HTTPError(400, "the file is not in Base64") from None
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "upload").write_bytes(data)
        with open_text(path) as stream:
            for one in read_source(Source(stream, str(path), None, options, max_moves=MAX_MOVES)):
                if isinstance(one, RecordError):
                    one.path = None
                yield one
