"""`boardgames check`."""

import tempfile
import warnings
from typing import TYPE_CHECKING, Any

import attrs
import click

from boardgames.cli.flags import GameArgument, GameCommand, json_flag
from boardgames.core.errors import OptionError
from boardgames.core.messages import counted, quote
from boardgames.options.building import values_of
from boardgames.options.registry import import_object
from boardgames.render.console import console, emit, plain, printable, progress

if TYPE_CHECKING:
    from boardgames.testing import CheckReport, LawError


@click.command(cls=GameCommand)
@click.option("--games", type=int, default=100, show_default=True, help="How many games to play.")
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes which games they are.")
@click.option("--max-moves", type=int, default=1000, show_default=True, help="Where to leave one.")
@click.option(
    "--invariant",
    "targets",
    multiple=True,
    metavar="MODULE:FUNCTION",
    help="Also check this function of a state.",
)
@json_flag
def check(
    game: GameArgument, games: int, seed: int, max_moves: int, targets: list[str], as_json: bool
) -> None:
    """Check that a game keeps the laws.

    All options that you do not give are varied.
    """
    from boardgames import testing  # First, since it says how to install Hypothesis.

    # isort: split
    from hypothesis.configuration import set_hypothesis_home_dir

    invariants = list(map(_invariant, targets))
    with (
        tempfile.TemporaryDirectory() as scratch,
        warnings.catch_warnings(record=True) as caught,
        progress() as bars,
    ):
        # Hypothesis would otherwise leave a folder of its own in the user's.
        set_hypothesis_home_dir(scratch)
        task = bars.add_task("Games", total=games)
        try:
            result: CheckReport | LawError = testing.check_game(
                testing.variants(game.template, **game.values),
                invariants,
                games=games,
                max_moves=max_moves,
                seed=seed,
                progress=lambda played: bars.update(task, completed=played),
            )
        except testing.LawError as error:
            result = error
        finally:
            set_hypothesis_home_dir(None)
    for warning in caught:
        console(stderr=True).print(plain(f"Warning: {warning.message}"))
    if isinstance(result, testing.LawError):
        _report_failure(result, as_json)
        raise SystemExit(1)
    _report_success(result, as_json)


def _invariant(target: str) -> Any:
    if not callable(function := import_object(target)):
        raise OptionError(f"{quote(target)} is not a function")
    return function


def _report_failure(error: "LawError", as_json: bool) -> None:
    if not as_json:
        # Not wrapped, so that the code can be pasted.
        click.echo(printable(str(error)))
        return
    facts = {name: getattr(error, name) for name in ("law", "problem", "seed", "moves", "code")}
    emit({"ok": False, "options": values_of(error.game), **facts})


def _report_success(report: "CheckReport", as_json: bool) -> None:
    if as_json:
        emit({"ok": True, **attrs.asdict(report)})
        return
    endings = ", ".join(f"{count:,} by {reason}" for reason, count in report.endings.items())
    console().print(
        plain(
            f"All {len(report.laws)} laws hold in {counted(report.games, 'game')} of "
            f"{counted(report.variants, 'variant')}, with {counted(report.states, 'state')}.\n"
            f"The longest game had {counted(report.longest, 'move')}.\n"
            f"Final states checked, also one move off the games' paths: {endings}."
        )
    )
