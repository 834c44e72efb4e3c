"""`boardgames resume`."""

from contextlib import suppress
from copy import copy
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from boardgames.cli import saves
from boardgames.cli.flags import FILE_OR_TEXT, json_flag, players_flag, save_flag
from boardgames.cli.reading import Reader, name_of_file
from boardgames.cli.saves import Saver, new_file
from boardgames.cli.terminal.session import TerminalSession, build_players
from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import counted
from boardgames.core.protocol import seat_names
from boardgames.frontends import SavedGame, saved_game_class
from boardgames.live import check_player_count
from boardgames.options.registry import name_of
from boardgames.records.cursor import rewound
from boardgames.records.formats import can_be_rewritten
from boardgames.records.record import Record, shown_ply, state_after
from boardgames.records.resuming import as_new_game, recorded_players, time_limits
from boardgames.render.console import console, emit, plain, print_error
from boardgames.render.wording import describe_outcome


@click.command()
@click.argument("file", type=FILE_OR_TEXT, required=False)
@players_flag("as in the file")
@save_flag("the same file")
@click.option(
    "--ply",
    type=click.IntRange(0),
    help="Play on after so many moves, counting each player's. The later ones become a branch.",
)
@click.option("--list", "listing", is_flag=True, help="List the saved games instead.")
@json_flag
def resume(
    reader: Reader,
    file: Path | str | None,
    specs: tuple[str, ...],
    save: Path | None,
    ply: int | None,
    listing: bool,
    as_json: bool,
) -> None:
    """Go on with a saved game, by default the latest unfinished one.

    FILE may also be a position or a link.
    """
    if listing:
        return _list(reader, as_json)
    file = file or (_latest_unfinished(reader) if ply is None else saves.latest())
    saved = _open(reader, file)
    in_place = (
        save is None
        and reader.number is None  # With --number, the file may hold other games.
        and saved.can_overwrite()
        and isinstance(file, Path)
        and can_be_rewritten(file)
    )
    if ply is None and isinstance(file, str):
        ply = shown_ply(saved.record)
    if ply is not None:
        in_place &= type(saved) is SavedGame
        saved = SavedGame(_rewound(saved.record, ply, is_new_game=not in_place))
    if saved.is_over():
        raise BoardGamesError(
            f"the game in {name_of_file(file)} is over; `boardgames replay` shows it, "
            "and --ply plays on from an earlier move"
        )
    game, moves = saved.record.game, len(saved.record.moves)
    named = specs or recorded_players(saved.record)
    players = build_players(named, game, timed=any(time_limits(saved.record).values()))
    check_player_count(game, players)
    seated = saved.in_seat_order(players) if specs else players
    saver = Saver(Path(file), resumed=True) if in_place else Saver(new_file(save, game))
    print_error(f"Resuming {name_of_file(file)} after {counted(moves, 'move')}.", "dim")
    terminal = TerminalSession(saver, players, as_json)
    return terminal.finish(saved.resume(seated, terminal))


def _rewound(record: Record[Any], ply: int, *, is_new_game: bool) -> Record[Any]:
    state_after(record, ply)  # Refuses a ply past the end.
    return as_new_game(rewound(record, ply)) if is_new_game else rewound(record, ply)


def _open(reader: Reader, path: Path | str) -> SavedGame:
    games = (record for _, record in reader.games(path))
    first = next(games, None)
    if (
        first
        and reader.number is None
        and (saved := saved_game_class(first.game).from_records(first, games))
    ):
        if reader.failed:
            raise click.exceptions.Exit(1)
        return saved
    return SavedGame(reader.only_one(path, first, games))


def _latest_unfinished(reader: Reader) -> Path:
    for path in saves.saved_games():
        # One file that cannot be read is reported, and must not hide the others.
        with suppress(click.exceptions.Exit):
            if not _open(copy(reader), path).is_over():
                return path
    raise BoardGamesError("no saved game is unfinished; `boardgames resume --list` shows them all")


def _list(reader: Reader, as_json: bool) -> None:
    terminal, paths = console(), saves.saved_games()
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
    return describe_outcome(record.game, record.outcome, names) if record.outcome else "Unfinished."
