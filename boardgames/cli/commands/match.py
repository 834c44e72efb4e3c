"""`boardgames match`."""

import sys
from contextlib import ExitStack, redirect_stdout, suppress
from math import isfinite
from pathlib import Path
from typing import Any

import attrs
import click
from click.core import ParameterSource

from boardgames.arena import Estimate, MatchResult, Standing, executors
from boardgames.arena import match as play_match
from boardgames.arena.matches import MAX_SPRT_GAMES
from boardgames.arena.schedule import read_opening
from boardgames.cli.flags import (
    FILE,
    GameArgument,
    GameCommand,
    LaterFlag,
    clock_flag,
    json_flag,
    max_moves_flag,
    move_timeout_flag,
    seed_flag,
)
from boardgames.cli.reading import shown_warnings
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import counted
from boardgames.core.protocol import Game
from boardgames.records.formats import open_text, read_records
from boardgames.records.record import Record
from boardgames.records.source import RecordError
from boardgames.render.console import console, emit, plain, print_error, progress, table, title


@click.command(cls=GameCommand)
@click.option(
    "-p",
    "--player",
    "specs",
    multiple=True,
    metavar="PLAYER",
    help="Two or more: random, mcts:iterations=200, module:Class. "
    "More than the seats make a round robin.",
)
@click.option("--games", type=click.IntRange(1), default=100, show_default=True, help="In all.")
@click.option(
    "--sprt",
    cls=LaterFlag,
    metavar="ELO0,ELO1",
    help="Stop once a sequential test tells whether the first player leads by ELO0 or by ELO1. "
    f"--games is then the most to play, by default {MAX_SPRT_GAMES:,}.",
)
@seed_flag
@click.option("--openings", type=FILE, metavar="FILE", help="Moves or a position on each line.")
@clock_flag()
@move_timeout_flag
@max_moves_flag
@click.option(
    "--out", type=FILE, metavar="FILE", help="Append each game here, and continue from it."
)
@click.option(
    "--jobs", type=click.IntRange(1, executors.MAX_JOBS), help="Play in this many processes."
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on the cluster of this Dask scheduler.")
@json_flag
def match(
    game: GameArgument,
    specs: tuple[str, ...],
    openings: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Rate players over many games, with the seats rotated."""
    if len(specs) < 2:
        raise OptionError("name at least two players, each after -p")
    executor = executors.executor_for(jobs, scheduler, print_error)
    source = click.get_current_context().get_parameter_source("games")
    if settings["sprt"] is not None and source is ParameterSource.DEFAULT:
        del settings["games"]
    rules = game.build(seats=len(specs))
    settings["openings"] = _read_openings(openings, rules) if openings else ()
    with ExitStack() as stack:
        settings["executor"] = stack.enter_context(executor)
        stack.enter_context(redirect_stdout(sys.stderr))  # A bot may print.
        stack.enter_context(shown_warnings())
        bars = stack.enter_context(progress())
        task = bars.add_task("Games", total=settings.get("games"))
        result = play_match(
            rules,
            specs,
            isolate=True,
            progress=lambda n: bars.update(task, completed=n),
            **settings,
        )
    if as_json:
        facts = {
            "games": result.games,
            "seed": result.seed,
            "players": [*map(_json, result.players)],
        }
        emit(facts | ({"sprt": attrs.asdict(result.sprt)} if result.sprt else {}))
    else:
        _show(result, rules)


def _read_openings(path: Path, game: Game[Any]) -> list[str]:
    """One on each line, or else the games of a file in any format."""
    try:
        return _openings_by_line(path, game)
    except RecordError:
        with suppress(BoardGamesError):
            return [_opening_of(record, game) for record in read_records(path, game=game)]
        raise


def _opening_of(record: Record[Any], game: Game[Any]) -> str:
    is_usual = record.moves and not game.has_chance and record.start == record.game.start()
    moves = " ".join(map(str, record.moves))
    return moves if is_usual else record.game.write_position(record.state)


def _openings_by_line(path: Path, game: Game[Any]) -> list[str]:
    openings = []
    with open_text(path) as file:
        for number, line in enumerate(file, 1):
            if text := line.partition("#")[0].strip():
                try:
                    read_opening(game, text)
                except OptionError as error:
                    raise RecordError(str(error), str(path), number) from None
                openings.append(text)
    if not openings:
        raise RecordError("the file holds no opening", str(path))
    return openings


def _json(standing: Standing) -> dict[str, Any]:
    facts = attrs.asdict(standing)
    for name in ("score", "elo"):
        value, *ends = (number if isfinite(number) else None for number in facts[name].values())
        facts |= {name: value, f"{name}_interval": ends}
    return facts


def _with_interval(estimate: Estimate, form: str) -> str:
    value, low, high = (format(number, form) for number in attrs.astuple(estimate))
    return f"{value}\n{low} to {high}"


def _show(result: MatchResult, game: Game[Any]) -> None:
    has_points = any(one.points is not None for one in result.players)
    headers = ["Player", "Wins", "Draws", "Losses", *["Points"] * has_points, "Score", "Elo"]
    rows = [
        [
            one.name,
            *(f"{count:,}" for count in (one.wins, one.draws, one.losses)),
            *[f"{one.points or 0:,.0f}"] * has_points,
            _with_interval(one.score, ".1%"),
            _with_interval(one.elo, "+z.0f"),
        ]
        for one in result.players
    ]
    terminal = console()
    terminal.print(
        plain(f"{title(game)}: {counted(result.games, 'game')}, seed {result.seed}", "bold")
    )
    terminal.print(table(headers, rows, numbers=len(headers) - 1))
    terminal.print("Ranges are 95% intervals. Elo is the lead over the opponents.", style="dim")
    if result.sprt:
        terminal.print(plain(str(result.sprt), "bold"))
    for one in result.players:
        if one.forfeits:
            told = (
                f"{one.name} forfeited {counted(one.forfeits, 'game')}, first {one.first_forfeit}"
            )
            terminal.print(plain(told, "red"))
