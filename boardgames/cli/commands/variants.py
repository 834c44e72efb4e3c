"""`boardgames variants`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import attrs
import click

from boardgames.analysis.solving import UnsolvableError, solve
from boardgames.arena.intervals import Estimate
from boardgames.arena.sampling import Sample, combinations, sample
from boardgames.cli.commands.solve import in_words
from boardgames.cli.flags import GameArgument, GameCommand, json_flag
from boardgames.core.configurable import check_names
from boardgames.core.errors import OptionError
from boardgames.options.building import build, options_of
from boardgames.options.domains import MAX_COUNT
from boardgames.render.console import console, emit, plain, progress, table

_SOLVED = ["Best play", "Positions"]
_SAMPLED = ["Length", "Branching", "First seat", "Draws"]


@attrs.frozen
class _Row:
    options: dict[str, Any]
    report: dict[str, Any]
    cells: dict[str, str]


@click.command(cls=GameCommand)
@click.option(
    "--vary",
    multiple=True,
    metavar="OPTION[=A,B]",
    help="An option to vary, with its values if you like. [default: the headline options]",
)
@click.option(
    "--games",
    type=click.IntRange(2, MAX_COUNT),
    default=200,
    show_default=True,
    help="Games in a sample.",
)
@click.option(
    "-p", "--player", "spec", default="random", show_default=True, help="Who plays the samples."
)
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes the samples.")
@click.option(
    "--max-positions",
    type=int,
    default=50_000,
    show_default=True,
    help="Sample a variant with more positions than this.",
)
@json_flag
def variants(
    game: GameArgument,
    vary: Sequence[str],
    games: int,
    spec: str,
    seed: int,
    max_positions: int,
    as_json: bool,
) -> None:
    """Compare a game's variants, solved or sampled."""

    def measure(options: dict[str, Any]) -> _Row:
        try:
            rules = build(game.template, game.values | options)
        except OptionError as error:
            return _Row(options, {"invalid": str(error)}, {"Note": str(error)})
        with suppress(UnsolvableError):
            solution = solve(rules, max_positions=max_positions)
            value, positions = solution.value(), solution.positions
            report = {"winner": value.winner, "plies": value.plies, "positions": positions}
            cells = [in_words(rules, value), f"{positions:,}"]
            return _Row(options, report, dict(zip(_SOLVED, cells, strict=True)))
        sampled = sample(rules, spec, games, seed)
        return _Row(options, attrs.asdict(sampled), _sampled_cells(sampled))

    chosen = list(combinations(game.template, game.values, _read_varied(game, vary)))
    with progress() as bars:
        rows = [measure(options) for options in bars.track(chosen, description="Variants")]
    if as_json:
        for row in rows:
            emit({"options": row.options, **row.report})
    else:
        _show(game, rows, f"{games:,} games between {spec} players")


def _read_varied(game: GameArgument, vary: Sequence[str]) -> dict[str, list[Any] | None]:
    options, varied = options_of(game.template), {}
    for request in vary:
        name, _, values = request.partition("=")
        name = name.strip().lstrip("-").replace("-", "_")
        check_names([name], options)
        varied[name] = [options[name].parse(text) for text in values.split(",") if text] or None
    return varied


def _sampled_cells(sampled: Sample) -> dict[str, str]:
    figures = [
        _with_error(sampled.length, "{:.0f}"),
        _with_error(sampled.branching, "{:.1f}"),
        _with_error(sampled.first_seat_advantage, "{:+.0%}"),
        _with_error(sampled.draw_rate, "{:.0%}"),
    ]
    note = {"Note": f"{sampled.cut_short} hit the move limit"} if sampled.cut_short else {}
    return dict(zip(_SAMPLED, figures, strict=True)) | note


def _with_error(estimate: Estimate, form: str) -> str:
    margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return f"{form.format(estimate.value)} ±{form.format(margin).lstrip('+')}"


def _show(game: GameArgument, rows: Sequence[_Row], method: str) -> None:
    options, names = options_of(game.template), list(rows[0].options)
    used = [name for name in [*_SOLVED, *_SAMPLED, "Note"] if any(name in r.cells for r in rows)]
    lines = [
        [
            *(options[name].domain.format(row.options[name]) for name in names),
            *(row.cells.get(column, "") for column in used),
        ]
        for row in rows
    ]
    terminal = console()
    terminal.print(table([*(name.replace("_", " ") for name in names), *used], lines, len(used)))
    if _SAMPLED[0] in used:
        terminal.print(
            plain(
                f"\nEach sample is {method}, and ± gives 95% intervals. "
                "First seat is that seat's share of the wins, above an equal share."
            )
        )
