"""Writing to the terminal, for people and for programs."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any, TextIO, cast

import click
from rich import box
from rich.console import Console, RenderableType
from rich.markdown import Markdown
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Escape control characters, so that a user's text cannot inject terminal sequences."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def plain(text: object, style: str = "") -> Text:
    """Escaped text that Rich does not read as markup."""
    return Text(printable(str(text)), style)


def renderable(shown: Any) -> RenderableType:
    return plain(shown) if isinstance(shown, str) else cast(RenderableType, shown)


def markdown(text: str) -> Markdown:
    return Markdown(printable(text), hyperlinks=False, inline_code_theme="ansi_dark")


def title(game: object) -> str:
    return repr(game).removesuffix("()")


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def print_error(message: str, style: str = "red") -> None:
    """Print one line on stderr."""
    console(stderr=True).print(plain(message, style), soft_wrap=True)


_reserved: list[TextIO] = []


@contextmanager
def stdout_reserved() -> Iterator[None]:
    """Send all output but that of `emit` to stderr, also that of C code and child processes."""
    with ExitStack() as stack:
        stream = sys.stdout
        if stream is sys.__stdout__:
            stream = stack.enter_context(os.fdopen(os.dup(1), "w", encoding="utf-8"))
            os.dup2(2, 1)  # Never undone, since a bot may still print as the process exits.
        _reserved.append(stream)
        stack.callback(_reserved.pop)
        with redirect_stdout(sys.stderr):
            yield


def emit(report: Mapping[str, Any]) -> None:
    """Print one line of JSON."""
    click.echo(json.dumps(report, default=_simplify), _reserved[-1] if _reserved else None)


def _simplify(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else str(value)


def table(headers: Sequence[str], rows: Iterable[Iterable[object]], numbers: int = 0) -> Table:
    """A table in which no cell is cut. The last `numbers` columns are aligned to the right."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, header in enumerate(headers):
        numeric = index >= len(headers) - numbers
        grid.add_column(plain(header), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    return grid


@contextmanager
def progress() -> Iterator[Progress]:
    """Progress bars on stderr, if that is a terminal. They vanish when the work is done."""
    errors = console(stderr=True)
    with Progress(
        *Progress.get_default_columns()[:2],
        MofNCompleteColumn(),
        Progress.get_default_columns()[-1],
        console=errors,
        transient=True,
        redirect_stdout=False,
        disable=not errors.is_terminal,
    ) as bars:
        yield bars
