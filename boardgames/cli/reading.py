"""What the commands that read records share."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any

import click

from boardgames.cli import saves
from boardgames.core.configurable import signature
from boardgames.core.errors import NotationError, OptionError
from boardgames.core.messages import counted
from boardgames.core.protocol import check_seat
from boardgames.options.building import options_of
from boardgames.options.fields import Option
from boardgames.options.players import HUMAN
from boardgames.options.registry import extras_named, find_game
from boardgames.records.formats import is_inline, read_records, records_in, text_source
from boardgames.records.record import Record
from boardgames.records.source import RecordError, RecordWarning
from boardgames.render.console import print_error


class Reader:
    """Reads files as the flags say, and reports the games that it cannot read.

    Attributes:
        number: The one game that was asked for, from 1.
        failed: Whether a game could not be read.
    """

    def __init__(self, games: Sequence[str], number: int | None, options: dict[str, Any]) -> None:
        # The others are named only so that their modules are imported.
        self.template, *_ = [*map(find_game, games), None]
        self.number = number
        self.options = options
        self.failed = False

    def games(self, path: Path | str | None) -> Iterator[tuple[int, Record[Any]]]:
        """The games that were asked for, each with its number in the file."""
        count, path = 0, self._located(path)

        def report(error: RecordError) -> None:
            nonlocal count
            if isinstance(path, str):
                raise NotationError(str(RecordError(error.reason, move=error.move)))
            count = error.game or count
            if self.number is None or error.game in (None, self.number):
                self.failed = True
                print_error(f"Error: {error}")

        if isinstance(path, str):
            records = records_in(text_source(path, self.template, self.options), report)
        else:
            records = read_records(path, on_error=report, game=self.template, **self.options)
        for record in records:
            count += 1
            if self.number in (None, count):
                yield count, record
            if self.number and count >= self.number:
                return
        if self.number and count < self.number and not self.failed:
            raise OptionError(
                f"{name_of_file(path)} has {counted(count, 'game')}, and no game {self.number}"
            )

    def _located(self, path: Path | str | None) -> Path | str:
        if isinstance(path, str) and path:
            return path if is_inline(path, self.template) else Path(path)
        return path or saves.latest()

    def only_game(self, path: Path | str | None) -> Record[Any]:
        path = self._located(path)
        games = (record for _, record in self.games(path))
        return self.only_one(path, next(games, None), games)

    def only_one(
        self, path: Path | str, first: Record[Any] | None, games: Iterator[Record[Any]]
    ) -> Record[Any]:
        if first is None:
            raise click.exceptions.Exit(1)
        if self.number is None and (next(games, None) or self.failed):
            raise OptionError(f"{name_of_file(path)} has several games; choose one with --number")
        return first


def name_of_file(path: Path | str) -> str:
    return "the text" if isinstance(path, str) else str(path)


@contextmanager
def shown_warnings() -> Iterator[None]:
    with warnings.catch_warnings(action="always", category=RecordWarning):
        warnings.showwarning = lambda message, *_, **__: print_error(f"Warning: {message}")
        yield


def with_reader(command: click.Command) -> click.Command:
    """The command, with the flags for reading files if its callback takes a `reader`."""
    callback = command.callback
    if callback is None or "reader" not in signature(callback).parameters:
        return command
    options = _file_options()

    def run(game: Sequence[str], number: int | None, **values: Any) -> None:
        typed = {name: values.pop(name) for name in options}
        given = {name: options[name].parse(text) for name, text in typed.items() if text}
        reader = Reader(game, number, given)
        with shown_warnings():
            callback(reader=reader, **values)
        if reader.failed:
            raise click.exceptions.Exit(1)

    flags = [
        click.Option(["-n", "--number"], type=click.IntRange(1), help="Which game of the file."),
        click.Option(
            ["--game"],
            metavar="MODULE:CLASS",
            multiple=True,
            help="Your own game, if the file has it. Repeat it for games that it wraps.",
        ),
    ]
    for name in options:
        text = f"The game's {name}, if the file does not say."
        flags.append(click.Option([f"--{name.replace('_', '-')}"], metavar="VALUE", help=text))
    extended = copy(command)
    extended.callback, extended.params = run, [*command.params, *flags]
    return extended


def _file_options() -> dict[str, Option]:
    offers = extras_named("file_options")
    return {name: options_of(game)[name] for game, names in offers for name in names}


def viewer_of(record: Record[Any], seat: int | None) -> int | None:
    if seat is not None:
        check_seat(record.game, seat)
        return seat
    humans = [seat for seat, name in enumerate(record.players) if name == HUMAN]
    return humans[0] if len(humans) == 1 else None
