"""`boardgames convert`."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import click

from boardgames.cli.flags import FILE, check_replaceable, seat_flag
from boardgames.cli.reading import Reader, viewer_of
from boardgames.core.errors import OptionError
from boardgames.records.atomic import has_content, write_atomically
from boardgames.records.formats import format_for, writable_formats, write_records
from boardgames.records.record import Record, state_after
from boardgames.render.console import progress
from boardgames.render.svg import png, svg

_PICTURES: dict[str, Callable[..., str | bytes]] = {".svg": svg, ".png": png}


@click.command()
@click.argument("source", metavar="IN", type=FILE)
@click.argument("target", metavar="OUT", type=FILE)
@click.option(
    "--ply",
    type=click.IntRange(0),
    help="For a picture: after so many moves, counting each player's. [default: all]",
)
@seat_flag
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
def convert(
    reader: Reader, source: Path, target: Path, ply: int | None, seat: int | None, force: bool
) -> None:
    """Write a file's games in another format, or draw a position.

    OUT's suffix names the format: .json, one of the game's own, .svg or .png.
    """
    if has_content(target) and target.samefile(source):
        raise OptionError("IN and OUT are the same file")
    check_replaceable(target, force)
    if draw := _PICTURES.get(target.suffix.lower()):
        picture = draw(*_subject(reader.only_game(source), ply, seat))
        write_atomically(target, [picture], overwrite=force)
    elif ply is not None or seat is not None:
        raise OptionError("--ply and --seat are for a picture, whose name ends in .svg or .png")
    else:
        _write_all((record for _, record in reader.games(source)), target, force)


def _write_all(records: Iterator[Record[Any]], target: Path, force: bool) -> None:
    if (first := next(records, None)) is None:
        return
    if target.suffix.lower() not in format_for(target, first.game).suffixes:
        known = [form.suffixes[0] for form in writable_formats(first.game)]
        raise OptionError(
            f"cannot tell the format from {target.name}; end it in {', '.join(known)}, .png or .svg"
        )
    with progress() as bars:
        counting = bars.track(chain([first], records), description="Games")
        write_records(target, counting, overwrite=force)


def _subject(record: Record[Any], ply: int | None, seat: int | None) -> tuple[Any, ...]:
    """The arguments of `svg` or `png`."""
    moves = len(record.moves) if ply is None else ply
    state = state_after(record, ply)
    viewer = viewer_of(record, seat)
    view = state if viewer is None else state.view(viewer)
    return view, record.moves[moves - 1] if moves else None, record.players
