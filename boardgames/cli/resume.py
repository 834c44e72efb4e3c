"""`boardgames resume`."""

from datetime import datetime
from pathlib import Path
from typing import Any

import attrs
import click

from boardgames.cli import shelf
from boardgames.cli.host import Human
from boardgames.cli.output import complain, console, emit, json_flag, plain
from boardgames.cli.play import hold_game, new_file, players_flag, save_flag
from boardgames.cli.reading import FILE, Reader, reads_files
from boardgames.cli.saving import Saver
from boardgames.cli.tak_series import SeriesHost, entrants, is_of_a_series
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.files.formats import can_be_rewritten
from boardgames.core.player import Player, describe
from boardgames.core.playing import Sitting
from boardgames.core.protocol import Game
from boardgames.core.record import Record
from boardgames.core.registry import name_of
from boardgames.core.wording import counted, quote
from boardgames.players.specs import available_players, make_player
from boardgames.tak.series import Series


@click.command()
@click.argument("file", type=FILE, required=False)
@players_flag("as in the file")
@save_flag("the same file")
@click.option("--list", "listing", is_flag=True, help="List the saved games instead.")
@json_flag
@reads_files
def resume(
    reader: Reader,
    file: Path | None,
    specs: tuple[str, ...],
    save: Path | None,
    listing: bool,
    as_json: bool,
) -> None:
    """Go on with a saved game, by default the latest unfinished one."""
    if listing:
        return _list(reader, as_json)
    file = file or _latest_unfinished(reader)
    series, record = _open(reader, file)
    if _is_over(series, record):
        raise BoardGamesError(f"the game in {file} is over; `boardgames replay` shows it")
    if specs:
        players = [make_player(spec, record.game, {Human.name: Human}) for spec in specs]
        Sitting(record.game, players)  # Checks their number.
        record = attrs.evolve(record, players=tuple(map(describe, players)))
        record = attrs.evolve(record, players=entrants(record)) if series else record
    else:
        names = entrants(record) if series else record.players
        players = [_player_named(name, record.game) for name in names]
    # Playing on would replace a declared result, or the file's other games.
    loses_nothing = reader.number is None and (series or record.outcome is None)
    if save is None and loses_nothing and can_be_rewritten(file):
        saver = Saver(file, resumed=True)
    else:
        saver = Saver(new_file(save, record.game))
    complain(f"Resuming {file} after {counted(len(record.moves), 'move')}.", "dim")
    if series:
        return SeriesHost(series, players, saver, as_json).run(None if record.outcome else record)
    return hold_game(Sitting.resume(record, players), saver, as_json)


def _open(reader: Reader, path: Path) -> tuple[Series | None, Record[Any]]:
    """The series in a file, if it holds one, and the game to go on from."""
    games = (record for _, record in reader.games(path))
    first = next(games, None)
    if first is None or reader.number is not None or not is_of_a_series(first):
        return None, reader.only_one(path, first, games)
    records = [first, *games]
    if reader.failed:
        raise click.exceptions.Exit(1)
    return Series.from_records(records), records[-1]


def _is_over(series: Series | None, record: Record[Any]) -> bool:
    if series:
        return series.is_over()
    return record.outcome is not None and record.outcome.reason != "declared"


def _latest_unfinished(reader: Reader) -> Path:
    for path in shelf.saved_games():
        if not _is_over(*_open(reader, path)):
            return path
    raise BoardGamesError("no saved game is unfinished; `boardgames resume --list` shows them all")


def _player_named(name: str, game: Game[Any]) -> Player:
    """One of our bots, or else a person. A file can have nothing imported or run."""
    kind, colon, _ = name.partition(":")
    factory = available_players(game).get(kind)
    if factory is None and not colon:
        return Human()
    if factory is None or getattr(factory, "_runs_a_program", False):
        raise OptionError(
            f"a file cannot start the player {quote(name)}; give -p for each seat to choose them"
        )
    return make_player(name, game)


def _list(reader: Reader, as_json: bool) -> None:
    terminal, paths = console(), shelf.saved_games()
    for path in paths:
        saved = datetime.fromtimestamp(path.stat().st_mtime).isoformat(" ", "minutes")
        for _, record in reader.games(path):
            game, moves = name_of(record.game), len(record.moves)
            ending = record.outcome and record.outcome.reason
            if as_json:
                facts = {"game": game, "players": record.players, "moves": moves, "reason": ending}
                emit({"file": path, "saved": saved, **facts})
                continue
            status = f"over ({ending})" if ending else "unfinished"
            summary = f"{saved}  {game}, {counted(moves, 'move')}, {status}"
            terminal.print(plain(f"{summary}: {', '.join(record.players)}"))
            terminal.print(plain(f"  {path}", "dim"), soft_wrap=True)
    if not (paths or as_json):
        terminal.print("There are no saved games.")
