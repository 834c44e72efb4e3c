"""What the commands that read records share."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from itertools import islice
from pathlib import Path
from typing import Any

import click

from boardgames.cli.additions import FILE_FLAGS
from boardgames.cli.host import Human
from boardgames.cli.output import complain
from boardgames.core.errors import OptionError
from boardgames.core.files.formats import read_records
from boardgames.core.files.source import RecordError, RecordWarning
from boardgames.core.protocol import check_seat
from boardgames.core.record import Record
from boardgames.core.registry import find_game
from boardgames.core.wording import counted


class Reader:
    """Reads files as the flags say, and reports the games that it cannot read.

    Attributes:
        number: The one game that was asked for, from 1.
        failed: Whether a game could not be read.
    """

    def __init__(self, game: str | None, number: int | None, options: dict[str, Any]) -> None:
        self.template = None if game is None else find_game(game)
        self.number = number
        self.options = {name: value for name, value in options.items() if value is not None}
        self.failed = False

    def games(self, path: Path) -> Iterator[tuple[int, Record[Any]]]:
        """The games that were asked for, each with its number in the file."""
        count = 0

        def report(error: RecordError) -> None:
            nonlocal count
            count = error.game or count
            if self.number is None or error.game in (None, self.number):
                self.failed = True
                complain(f"Error: {error}")

        for record in read_records(path, on_error=report, game=self.template, **self.options):
            count += 1
            if self.number in (None, count):
                yield count, record
            if self.number and count >= self.number:
                return
        if self.number and count < self.number and not self.failed:
            raise OptionError(f"{path} has {counted(count, 'game')}, and no game {self.number}")

    def only_game(self, path: Path) -> Record[Any]:
        games = (record for _, record in self.games(path))
        return self.only_one(path, next(games, None), games)

    def only_one(
        self, path: Path, first: Record[Any] | None, games: Iterator[Record[Any]]
    ) -> Record[Any]:
        if first is None:
            raise click.exceptions.Exit(1)
        if self.number is None and (next(games, None) or self.failed):
            raise OptionError(f"{path} has several games; choose one with --number")
        return first


@contextmanager
def shown_warnings() -> Iterator[None]:
    with warnings.catch_warnings(action="always", category=RecordWarning):
        warnings.showwarning = lambda message, *_, **__: complain(f"Warning: {message}")
        yield


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags for reading, and a `Reader` as `reader`."""

    @wraps(command)
    def run(game: str | None, number: int | None, **values: Any) -> None:
        reader = Reader(game, number, {name: values.pop(name) for name in FILE_FLAGS})
        with shown_warnings():
            command(reader=reader, **values)
        if reader.failed:
            raise click.exceptions.Exit(1)

    flags = [
        click.option("-n", "--number", type=click.IntRange(1), help="Only this game of the file."),
        click.option("--game", metavar="MODULE:CLASS", help="Your own game, if the file has it."),
        *FILE_FLAGS.values(),
    ]
    for flag in reversed(flags):
        flag(run)
    return run


def state_after(record: Record[Any], moves: int | None) -> Any:
    """The state after so many moves, or after all."""
    if moves is None:
        return record.state
    if moves > len(record.moves):
        raise OptionError(f"the game has {counted(len(record.moves), 'move')}, and no move {moves}")
    return next(islice(record.states(), moves, None))


def viewer_of(record: Record[Any], seat: int | None) -> int | None:
    if seat is not None:
        check_seat(record.game, seat)
        return seat
    humans = [seat for seat, name in enumerate(record.players) if name == Human.name]
    return humans[0] if len(humans) == 1 else None
