"""`boardgames variants`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs
import click
from click.core import ParameterSource

from boardgames.arena.comparing import MAX_POSITIONS, compare
from boardgames.arena.comparison import VariantRow, notes_of, table_of
from boardgames.cli.flags import (
    FILE,
    GameArgument,
    GameCommand,
    LaterFlag,
    check_replaceable,
    json_flag,
    option_name,
)
from boardgames.core.configurable import check_names
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.options.building import options_of
from boardgames.records.atomic import write_atomically
from boardgames.render.console import console, emit, plain, progress, table
from boardgames.render.svg import check_can_rasterize

_AUTO = "auto"


@click.command(cls=GameCommand)
@click.option(
    "--vary",
    multiple=True,
    metavar="OPTION[=A,B]",
    help="An option to vary, with its values if you like. [default: the headline options]",
)
@click.option(
    "--against",
    cls=LaterFlag,
    multiple=True,
    metavar="GAME[:OPTION=VALUE]",
    help="A further game to compare. It gets the game's flags too.",
)
@click.option(
    "--games",
    type=int,
    default=200,
    show_default=True,
    help="Games for each variant. 0 only solves.",
)
@click.option(
    "-p",
    "--player",
    "spec",
    default="random",
    help=f"Who plays them. {_AUTO} is a quick bot that plays sensibly. "
    f"[default: {_AUTO}; with --json, random]",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes the games.")
@click.option(
    "--max-positions",
    type=int,
    default=MAX_POSITIONS,
    show_default=True,
    help="Do not solve a variant with more positions than this.",
)
@click.option(
    "--plot",
    cls=LaterFlag,
    type=FILE,
    metavar="FILE",
    help="Also draw the figures, as .svg or .png.",
)
@click.option("--force", cls=LaterFlag, is_flag=True, help="Replace the plot's file if it exists.")
@json_flag
def variants(
    game: GameArgument,
    vary: Sequence[str],
    against: Sequence[str],
    games: int,
    spec: str,
    seed: int,
    max_positions: int,
    plot: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Compare variants: how fair, how long and how wide each is."""
    if plot and not games:
        raise OptionError("--plot draws the figures of games, so it needs --games above 0")
    if plot:
        _check_plot(plot, force)
    # Programs that read the JSON rely on random play.
    is_given = click.get_current_context().get_parameter_source("spec") != ParameterSource.DEFAULT
    player = None if spec == _AUTO or not (is_given or as_json) else spec
    chosen = [game, *(GameArgument.from_spec(one).with_shared(game.values) for one in against)]
    with progress() as bars:
        task = bars.add_task("Variants", total=None)
        comparison = compare(
            [(one.template, one.values) for one in chosen],
            _read_varied(chosen, vary),
            player,
            games,
            seed,
            max_positions,
            lambda done, total: bars.update(task, completed=done, total=total),
        )
    if as_json:
        for row in comparison.rows:
            emit(_as_json(row, comparison.player))
    else:
        (headings, *lines), numbers = table_of(comparison)
        console().print(table(headings, lines, numbers))
        if notes := notes_of(comparison):
            console().print(plain("\n".join(["", *notes])))
    if plot:
        picture = comparison.png() if plot.suffix.lower() == ".png" else comparison.svg()
        write_atomically(plot, [picture], overwrite=force)


def _check_plot(path: Path, force: bool) -> None:
    """Before the games, which may take minutes."""
    if path.suffix.lower() not in (".svg", ".png"):
        raise OptionError(f"cannot tell the format from {path.name}; end it in .svg or .png")
    check_replaceable(path, force)
    if not path.parent.is_dir():
        raise BoardGamesError(f"there is no folder {path.parent}")
    if path.suffix.lower() == ".png":
        check_can_rasterize()


def _read_varied(games: Sequence[GameArgument], vary: Sequence[str]) -> dict[str, list[Any] | None]:
    options = {name: one for game in games for name, one in options_of(game.template).items()}
    varied = {}
    for request in vary:
        name, _, values = request.partition("=")
        name = option_name(name)
        check_names([name], options)
        varied[name] = [options[name].parse(text) for text in values.split(",") if text] or None
    return varied


def _as_json(row: VariantRow, player: str) -> dict[str, Any]:
    facts: dict[str, Any] = {"options": row.options}
    if row.game is None:
        return facts | {"invalid": row.invalid}
    facts["game"] = repr(row.game)
    if row.value:
        facts |= {"winner": row.value.winner, "plies": row.value.plies, "positions": row.positions}
    return facts | ({"player": player, **attrs.asdict(row.sample)} if row.sample else {})
