"""`boardgames play`."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from boardgames.cli.game_flags import GameArgument, GameCommand, position_flag, seed_flag
from boardgames.cli.host import Host, Human, emit_game
from boardgames.cli.output import console, json_flag
from boardgames.cli.reading import FILE
from boardgames.cli.saving import Saver
from boardgames.cli.tak_series import series_flag, stakes_flag, start_series
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.files.atomic import is_taken
from boardgames.core.files.formats import format_for
from boardgames.core.playing import Sitting
from boardgames.core.protocol import Game
from boardgames.players.specs import default_bot, make_player


def players_flag(default: str) -> Callable[[Any], Any]:
    return click.option(
        "-p",
        "--player",
        "specs",
        multiple=True,
        metavar="PLAYER",
        help="One for each seat, in order: human, random, minimax:depth=3, module:Class. "
        f"[default: {default}]",
    )


def save_flag(default: str) -> Callable[[Any], Any]:
    text = f"Save to this new file after every move. [default: {default}]"
    return click.option("--save", type=FILE, metavar="FILE", help=text)


max_moves_flag = click.option(
    "--max-moves", type=int, help="Call a draw after this many moves. [default: by game]"
)


@click.command(cls=GameCommand)
@players_flag("you against the game's default bot")
@seed_flag
@position_flag
@save_flag("one in your data folder")
@max_moves_flag
@series_flag
@stakes_flag
@json_flag
def play(
    game: GameArgument,
    specs: tuple[str, ...],
    seed: int | None,
    position: str | None,
    save: Path | None,
    max_moves: int | None,
    series: int | None,
    stakes: bool,
    as_json: bool,
) -> None:
    """Play a game against bots or other people, or watch bots play."""
    rules, start = game.set_up(position, **({"seats": len(specs)} if len(specs) > 1 else {}))
    if len(specs) <= 1:
        specs = (*(specs or [Human.name]), *[default_bot(rules)] * (rules.seats - 1))
    saver = Saver(new_file(save, rules))
    players = [make_player(spec, rules, {Human.name: Human}) for spec in specs]
    sitting = Sitting(rules, players, seed=seed, start=start, max_moves=max_moves)
    if series is None and not stakes:
        hold_game(sitting, saver, as_json)
    elif series is None:
        raise OptionError("--stakes needs --series, with the number of games")
    elif start is not None or max_moves is not None:
        raise OptionError("the games of a series take no position and no move limit")
    else:
        start_series(sitting, series, stakes, saver, as_json)


def new_file(path: Path | None, game: Game[Any]) -> Path | None:
    """Refuse, before anyone moves, a file that is taken or cannot hold this game."""
    if path is not None:
        format_for(path, game)
        if is_taken(path):
            raise BoardGamesError(f"{path} exists; resume that game, or choose another name")
    return path


def hold_game(sitting: Sitting[Any], saver: Saver, as_json: bool) -> None:
    terminal = console(stderr=as_json)
    with closing(sitting):
        host = Host(sitting, terminal, saver)
        terminal.quiet = as_json and not host.humans
        ended = host.run()
    if as_json:
        emit_game(sitting.record())
    saver.take_leave(terminal, finished=ended)
