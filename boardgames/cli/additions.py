"""The flags and bouts that games add to the shared commands."""

import click

from boardgames.cli.bout import Bout
from boardgames.cli.tak.series import SeriesBout
from boardgames.core.building import Template, for_class_of, innermost
from boardgames.tak import Tak

# Options that some files do not state.
FILE_FLAGS = {
    "size": click.option("--size", type=int, help="Tak's size, if the file does not say."),
    "komi": click.option("--komi", type=float, help="Tak's komi, if the file does not say."),
}
_TPS = click.Option(
    ["--tps", "game_position"], metavar="TPS", help="Start here. This also gives the size."
)


def position_flags(template: Template) -> list[click.Option]:
    """The game's own names for `--position`. They store to `game_position`."""
    return for_class_of(innermost(template), {Tak: [_TPS]}, [])


def bout_class(template: Template) -> type[Bout]:
    return for_class_of(template, {Tak: SeriesBout}, Bout)
