"""`boardgames resume`."""

from contextlib import suppress
from copy import copy
from datetime import datetime
from pathlib import Path
from typing import Any

import attrs
import click

from boardgames.cli import shelf
from boardgames.cli.additions import bout_class
from boardgames.cli.bout import Bout
from boardgames.cli.flags import FILE, json_flag, players_flag, save_flag
from boardgames.cli.host import Human
from boardgames.cli.output import complain, console, emit, plain
from boardgames.cli.reading import Reader, reads_files
from boardgames.cli.saving import Saver, new_file
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.files.formats import can_be_rewritten
from boardgames.core.player import Player, describe
from boardgames.core.playing import check_players
from boardgames.core.protocol import Game, seat_names
from boardgames.core.record import Record
from boardgames.core.registry import name_of
from boardgames.core.verdicts import verdict
from boardgames.core.wording import counted, quote
from boardgames.players.specs import available_players, make_player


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
    bout = _open(reader, file)
    if bout.is_over():
        raise BoardGamesError(f"the game in {file} is over; `boardgames replay` shows it")
    game, moves = bout.record.game, len(bout.record.moves)
    if specs:
        players = bout.seated([make_player(spec, game, {Human.name: Human}) for spec in specs])
        check_players(game, players)
        names = tuple(map(describe, players))
        bout = attrs.evolve(bout, record=attrs.evolve(bout.record, players=names))
    else:
        players = [_player_named(name, game) for name in bout.record.players]
    # With --number, the file may hold other games.
    if save is None and reader.number is None and bout.loses_nothing() and can_be_rewritten(file):
        saver = Saver(file, resumed=True)
    else:
        saver = Saver(new_file(save, game))
    complain(f"Resuming {file} after {counted(moves, 'move')}.", "dim")
    return bout.resume(players, saver, as_json)


def _open(reader: Reader, path: Path) -> Bout:
    games = (record for _, record in reader.games(path))
    first = next(games, None)
    if (
        first
        and reader.number is None
        and (bout := bout_class(first.game).of_several(first, games))
    ):
        if reader.failed:
            raise click.exceptions.Exit(1)
        return bout
    return Bout(reader.only_one(path, first, games))


def _latest_unfinished(reader: Reader) -> Path:
    for path in shelf.saved_games():
        # One file that cannot be read is reported, and must not hide the others.
        with suppress(click.exceptions.Exit):
            if not _open(copy(reader), path).is_over():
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
            status = _status(record)
            summary = f"{saved}  {game}, {counted(moves, 'move')}, {' v '.join(record.players)}"
            terminal.print(plain(f"{summary}. {status}"))
            terminal.print(plain(f"  {path}", "dim"), soft_wrap=True)
    if not (paths or as_json):
        terminal.print("There are no saved games.")


def _status(record: Record[Any]) -> str:
    names = seat_names(record.game)
    return verdict(record.game, record.outcome, names) if record.outcome else "Unfinished."
