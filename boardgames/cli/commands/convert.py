"""`boardgames convert`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import click

from boardgames.cli.flags import FILE, FILE_OR_TEXT, check_replaceable, seat_flag
from boardgames.cli.reading import Reader, viewer_of
from boardgames.core.errors import OptionError
from boardgames.core.messages import unknown
from boardgames.frontends import position_word
from boardgames.records.atomic import has_content, write_atomically
from boardgames.records.formats import dumps, format_for, text_formats, writable_formats
from boardgames.records.record import SHOWN_PLY, Record, state_after
from boardgames.records.resuming import with_tags
from boardgames.render.console import progress
from boardgames.render.svg import png, svg

_PICTURES: dict[str, Callable[..., str | bytes]] = {"svg": svg, "png": png}
_POSITION = "position"
_STDOUT = Path("-")


@click.command()
@click.argument("source", metavar="IN", type=FILE_OR_TEXT)
@click.argument("target", metavar="OUT", type=FILE)
@click.option("--to", metavar="FORMAT", help="Such as ptn, link, tps or png. [default: by suffix]")
@click.option(
    "--ply",
    type=click.IntRange(0),
    help="For a picture, position or link: after so many moves, counting each player's. "
    "[default: all]",
)
@seat_flag
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
def convert(
    reader: Reader,
    source: Path | str,
    target: Path,
    to: str | None,
    ply: int | None,
    seat: int | None,
    force: bool,
) -> None:
    """Write a file's games in another format, or draw a position.

    IN may also be a position or a link. OUT's suffix names the format: .json, one of the game's
    own, .svg or .png. With - as OUT and --to, the result is printed.
    """
    if isinstance(source, Path) and has_content(target) and target.samefile(source):
        raise OptionError("IN and OUT are the same file")
    if target != _STDOUT:
        check_replaceable(target, force)
    to = to and to.lower().lstrip(".")
    pieces: Iterable[str | bytes]
    if draw := _PICTURES.get(to or target.suffix.lower()[1:]):
        pieces = [draw(*_subject(reader.only_game(source), ply, seat))]
    elif seat is not None:
        raise OptionError("--seat is for a picture, whose name ends in .svg or .png")
    else:
        records = (record for _, record in reader.games(source))
        if (first := next(records, None)) is None:
            return
        pieces = _texts(chain([first], records), target, to, ply)
    if target == _STDOUT:
        for piece in pieces:
            click.echo(piece, nl=False)
    else:
        write_atomically(target, pieces, overwrite=force)


def _texts(
    records: Iterator[Record[Any]], target: Path, to: str | None, ply: int | None
) -> Iterator[str]:
    with progress() as bars:
        for record in records if target == _STDOUT else bars.track(records, description="Games"):
            text = _text(record, to or _format_by_suffix(target, record), ply)
            yield text if text.endswith("\n") else f"{text}\n"


def _format_by_suffix(target: Path, record: Record[Any]) -> str:
    suffix, game = target.suffix.lower(), record.game
    if suffix == f".{position_word(game)}":
        return _POSITION
    if suffix not in (form := format_for(target, game)).suffixes:
        known = ", ".join(form.suffixes[0] for form in writable_formats(game))
        raise OptionError(
            f"cannot tell the format from {target.name}; end it in {known}, .png or .svg, "
            "or give --to"
        )
    return form.name.lower()


def _text(record: Record[Any], name: str, ply: int | None) -> str:
    game, forms = record.game, text_formats(record.game)
    if name in (_POSITION, position_word(game)):
        return game.write_position(state_after(record, ply))
    if name not in forms:
        raise OptionError(unknown("format", name, [*forms, position_word(game), *_PICTURES]))
    if ply is not None:
        if not forms[name].is_inline:
            raise OptionError("--ply is for a picture, a position or a link")
        state_after(record, ply)  # Refuses a ply past the end.
        record = with_tags(record, {SHOWN_PLY: str(ply)})
    return dumps(record, name)


def _subject(record: Record[Any], ply: int | None, seat: int | None) -> tuple[Any, ...]:
    """The arguments of `svg` or `png`."""
    moves = len(record.moves) if ply is None else ply
    state = state_after(record, ply)
    viewer = viewer_of(record, seat)
    view = state if viewer is None else state.view(viewer)
    return view, record.moves[moves - 1] if moves else None, record.players
