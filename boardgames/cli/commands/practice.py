"""`boardgames practice` and `boardgames puzzles`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from boardgames.analysis import Analyst
from boardgames.analysis.practice import Exercise, mistakes_of, puzzle_at
from boardgames.analysis.reviewing import review_moves
from boardgames.cli import saves
from boardgames.cli.flags import FILE_OR_TEXT
from boardgames.cli.reading import Reader, viewer_of
from boardgames.cli.terminal.practice import SOLVED, Trainer
from boardgames.core.errors import BoardGamesError
from boardgames.frontends import analyst_class, analyst_for
from boardgames.options.registry import name_of
from boardgames.records.cursor import Cursor
from boardgames.records.record import Record
from boardgames.render.console import console, plain, print_error, progress

_Task = tuple[str, Analyst, Cursor, Exercise]


@click.command()
@click.argument("file", type=FILE_OR_TEXT, required=False)
@click.option("--seat", type=int, help="Whose mistakes, from 0. [default: the one human's, or all]")
def practice(reader: Reader, file: Path | str | None, seat: int | None) -> None:
    """Try again where you went wrong in a game, by default your last."""
    if file is None:
        file = next((path for path, _ in _finished_games(reader)), None) or saves.latest()
        print_error(f"The game in {file}", "dim")
    tasks = (
        task
        for number, record in reader.games(file)
        for task in (
            _mistakes(record, seat) if record.moves else _puzzles(record, f"game {number}")
        )
    )
    _train(tasks, "The review found no mistake to try again.", reader)


@click.command()
@click.argument("file", type=FILE_OR_TEXT, required=False)
def puzzles(reader: Reader, file: Path | str | None) -> None:
    """Find the forced wins in a file, or in your own games.

    FILE may hold positions or games, or itself be a position or a link.
    """
    if file is None:
        games = ((path.name, record) for path, record in _finished_games(reader))
    else:
        games = ((f"game {number}", record) for number, record in reader.games(file))
    tasks = (task for name, record in games for task in _puzzles(record, name))
    place = "there" if file else "in your finished games"
    _train(tasks, f"No forced win that makes a puzzle was found {place}.", reader)


def _finished_games(reader: Reader) -> Iterator[tuple[Path, Record[Any]]]:
    """The saved ones that have an engine, latest first."""
    saved = ((path, record) for path in saves.saved_games() for _, record in reader.games(path))
    return ((path, one) for path, one in saved if one.outcome and analyst_class(one.game))


def _analyst(record: Record[Any]) -> Analyst:
    if (analyst := analyst_for(record.game)) is None:
        raise BoardGamesError(f"{name_of(record.game)} has no engine to practice with")
    return analyst


def _mistakes(record: Record[Any], seat: int | None) -> Iterator[_Task]:
    analyst, seat = _analyst(record), viewer_of(record, seat)
    with progress() as bars:
        review = review_moves(analyst, record)
        judgments = list(bars.track(review, len(record.moves), description="Moves"))
    exercises = mistakes_of(judgments, range(record.game.seats) if seat is None else [seat])
    for number, exercise in enumerate(exercises, 1):
        heading = f"Mistake {number} of {len(exercises)}"
        yield heading, analyst, Cursor(record, (), exercise.at), exercise


def _puzzles(record: Record[Any], name: str) -> Iterator[_Task]:
    analyst, states = _analyst(record), list(record.states())
    with progress() as bars:
        places = bars.track(range(len(states)), description="Positions")
        exercises = list(filter(None, (puzzle_at(analyst, states, at) for at in places)))
    if not (exercises or record.moves):
        print_error(f"No forced {analyst.goal} was found in {name}, so it is left out.", "dim")
    for exercise in exercises:
        yield f"A puzzle from {name}", analyst, Cursor(record, (), exercise.at), exercise


def _train(tasks: Iterable[_Task], if_none: str, reader: Reader) -> None:
    terminal, had_any = console(), False
    trainer = Trainer(terminal)
    with suppress(EOFError):
        for task in tasks:
            had_any = True
            trainer.run(*task)
    if had_any:
        results = trainer.results
        terminal.print(plain(f"\nYou solved {results[SOLVED]} of {results.total()}.", "bold"))
    elif not reader.failed:
        terminal.print(if_none)
