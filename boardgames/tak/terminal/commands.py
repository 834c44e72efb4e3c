"""`boardgames analyze` and `boardgames tei`."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.frontends import GameReader
from boardgames.records.atomic import has_content
from boardgames.records.formats import write_records
from boardgames.records.record import state_after
from boardgames.render.console import print_error
from boardgames.tak import COMPILED, TakState

VERSION_NOTE = f"Tak core {'compiled' if COMPILED else 'interpreted'}"
_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("subject", metavar="[FILE_OR_TPS]", required=False)
@click.option("--ply", type=click.IntRange(0), help="Only the position after so many plies.")
@click.option("--tinue", is_flag=True, help="Only seek a forced road.")
@click.option("--max-plies", type=int, help="The longest forced road to seek. [default: 7]")
@click.option("--lines", type=int, default=3, show_default=True, help="How many moves to show.")
@click.option("--time", type=float, help="Seconds. [default: 2; 10 for --tinue; 0.25 in a game]")
@click.option("--depth", type=int, help="Search each position this deep.")
@click.option("--nodes", type=int, help="Try this many moves in each position.")
@click.option("--out", type=_FILE, metavar="FILE", help="Write the annotated game here.")
@click.option("--graph", type=_FILE, metavar="FILE", help="Draw the game's course in this new SVG.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
def analyze(
    reader: GameReader,
    subject: str | None,
    ply: int | None,
    tinue: bool,
    max_plies: int | None,
    lines: int,
    out: Path | None,
    graph: Path | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Find the best moves in Tak, or the mistakes of a game.

    It takes a file, a TPS or a link, and by default your latest game.
    """
    from boardgames.tak.terminal import analysis  # Here, so that --help does not load the engine.

    paths = [path for path in (out, graph) if path]
    _check_new([path.resolve() for path in paths])
    reviewed = []
    for number, record in [(1, reader.only_game(subject))] if graph else reader.games(subject):
        if not isinstance(record.start, TakState):
            raise BoardGamesError(
                f"only Tak can be analyzed, and {subject or 'the latest save'} holds another game; "
                "`boardgames solve` values the moves of small ones"
            )
        if number > 1 and not as_json:
            click.echo(f"\nGame {number}")
        if record.moves and ply is None and not tinue:
            if max_plies is not None:
                raise OptionError("--max-plies is for one position; choose it with --ply")
            reviewed.append(analysis.show_game(record, limits, graph, as_json))
        elif paths and not reviewed:
            raise OptionError("--out and --graph are for a whole game")
        elif tinue:
            analysis.show_tinue(state_after(record, ply), max_plies, limits["time"], as_json)
        else:
            analysis.show_position(state_after(record, ply), lines, max_plies, limits, as_json)
            reviewed += [record] * bool(paths)
    if out and reviewed:
        write_records(out, reviewed)
    for path in paths if reviewed else ():
        print_error(f"Wrote {path}", "dim")


def _check_new(paths: list[Path]) -> None:
    """Refuse before the analysis what could not be written after it."""
    if len(set(paths)) < len(paths):
        raise OptionError("--out and --graph need different files")
    for path in paths:
        if has_content(path):
            raise BoardGamesError(f"{path} exists; choose another name")
        if not os.access(path.parent, os.W_OK):
            raise BoardGamesError(f"cannot write in the folder {path.parent}")


@click.command()
def tei() -> None:
    """Offer the Tak engine to other programs, over TEI."""
    from boardgames.tak.engine.tei_server import TEIServer

    TEIServer(click.echo).serve(sys.stdin)


COMMANDS = (analyze, tei)
