"""`boardgames check`."""

import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import attrs
import click

from boardgames.cli.flags import GameArgument, GameCommand, LaterFlag, json_flag
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.options.building import values_of
from boardgames.options.registry import import_object
from boardgames.render.console import console, emit, plain, printable, progress

if TYPE_CHECKING:
    from boardgames.testing import CheckReport, LawError


@contextmanager
def test_kit() -> Iterator[None]:
    """Load the kit, and keep Hypothesis from leaving a folder of its own in the user's."""
    import boardgames.testing  # noqa: F401  First, since it says how to install Hypothesis.

    # isort: split
    from hypothesis.configuration import set_hypothesis_home_dir

    with tempfile.TemporaryDirectory() as scratch:
        set_hypothesis_home_dir(scratch)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)


@click.command(cls=GameCommand)
@click.option("--games", type=int, default=100, show_default=True, help="How many games to play.")
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes which games they are.")
@click.option("--max-moves", type=int, default=1000, show_default=True, help="Where to leave one.")
@click.option(
    "--invariant",
    "invariants",
    multiple=True,
    metavar="MODULE:FUNCTION",
    help="Also check this function of a state.",
)
@click.option(
    "--transition",
    "transitions",
    cls=LaterFlag,
    multiple=True,
    metavar="MODULE:FUNCTION",
    help="Also check this function of (before, move, after).",
)
@click.option("--strict", cls=LaterFlag, is_flag=True, help="Fail on a warning too.")
@json_flag
def check(
    game: GameArgument,
    games: int,
    seed: int,
    max_moves: int,
    invariants: list[str],
    transitions: list[str],
    strict: bool,
    as_json: bool,
) -> None:
    """Check that a game keeps the laws, and that its rules do something.

    All options that you do not give are varied.
    """
    with test_kit(), warnings.catch_warnings(record=True) as caught, progress() as bars:
        from boardgames.testing import LawError, variants
        from boardgames.testing.checking import Check

        task = bars.add_task("Games", total=games)

        def announce(law: str) -> None:
            bars.update(task, visible=False)
            bars.add_task(printable(f"{law} is broken. Shortening the game"), total=None)

        own = list(map(_function, invariants)), list(map(_function, transitions))
        chosen = variants(game.template, **game.values)
        try:
            result: CheckReport | LawError = Check.of(chosen, *own, games, max_moves, seed).run(
                strict, lambda played: bars.update(task, completed=played), announce
            )
        except LawError as error:
            result = error
    # The report itself has the kit's warnings.
    for warning in (one for one in caught if "across processes" not in str(one.message)):
        console(stderr=True).print(plain(f"Warning: {warning.message}"))
    if isinstance(result, LawError):
        _report_failure(result, as_json)
        raise SystemExit(1)
    if as_json:
        emit({"ok": True, **attrs.asdict(result)})
    else:
        console().print(plain(result))


def _function(target: str) -> Any:
    if not callable(function := import_object(target)):
        raise OptionError(f"{quote(target)} is not a function")
    return function


def _report_failure(error: "LawError", as_json: bool) -> None:
    if as_json:
        names = "law", "problem", "seed", "moves", "code", "board"
        facts = {name: getattr(error, name) for name in names}
        covered = attrs.asdict(error.report) if error.report else {"warnings": []}
        emit({"ok": False, **covered, "options": values_of(error.game), **facts})
    elif error.law == "strict" and error.report:
        console().print(plain(error.report))
        console().print(plain("\nThe check fails, since --strict takes no warning.", "bold"))
    else:
        click.echo(printable(str(error)))  # Not wrapped, so that the code can be pasted.
