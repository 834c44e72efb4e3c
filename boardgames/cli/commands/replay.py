"""`boardgames replay`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.live import Live

from boardgames.cli import saves
from boardgames.cli.flags import FILE, FILE_OR_TEXT, json_flag, seat_flag
from boardgames.cli.reading import Reader
from boardgames.cli.terminal import keys, prompt
from boardgames.cli.terminal.board import AnalysisBoard
from boardgames.cli.terminal.replay import ReplayView
from boardgames.cli.terminal.session import TerminalSession, build_players
from boardgames.core.errors import BoardGamesError
from boardgames.frontends import analyst_for
from boardgames.live import LiveGame
from boardgames.options.players import HUMAN, default_bot
from boardgames.options.registry import name_of
from boardgames.records.cursor import Cursor
from boardgames.records.record import Record
from boardgames.records.resuming import recorded_players
from boardgames.render.console import console, emit


@click.command()
@click.argument("file", type=FILE_OR_TEXT, required=False)
@seat_flag
@click.option(
    "--save",
    type=FILE,
    metavar="FILE",
    help="Keep your branches and comments in this new file. [default: one in your data folder]",
)
@json_flag
def replay(
    reader: Reader, file: Path | str | None, seat: int | None, save: Path | None, as_json: bool
) -> None:
    """Study a game: step through it, try moves, and ask the engine.

    FILE may also be a position or a link, and is never changed. The default is your latest game.
    When piped, it prints the whole game.
    """
    terminal, games = console(), reader.games(file)
    if as_json:
        for _, record in games:
            emit(_summary(record))
    elif terminal.is_terminal and prompt.at_keyboard():
        boards = (
            AnalysisBoard(one, ReplayView(one, n, seat), analyst_for(one.game)) for n, one in games
        )
        if start := _study(boards, terminal, save):
            _play_on(start)
    else:
        for number, record in games:
            terminal.print(ReplayView(record, number, seat).whole(), soft_wrap=True)


def _study(boards: Iterator[AnalysisBoard], terminal: Console, save: Path | None) -> Cursor | None:
    """Browse, and save the games that were edited."""
    if not (seen := list(islice(boards, 1))):
        return None
    saver = saves.Saver(saves.new_file(save, seen[0].cursor.record.game), is_study=True)
    saved: list[Record[Any]] = []

    def save_edits() -> None:
        if (edited := [one.cursor.record for one in seen if one.is_edited]) != saved:
            saved[:] = edited
            saver.save(*edited)

    try:
        return _browse(seen, boards, terminal, save_edits)
    finally:
        save_edits()
        saver.report_location(terminal, finished=True)


def _browse(
    seen: list[AnalysisBoard],
    boards: Iterator[AnalysisBoard],
    terminal: Console,
    save_edits: Callable[[], None],
) -> Cursor | None:
    """Until the person leaves, or chooses a place to play on from. Games are read as needed."""
    index = 0
    live = Live(console=terminal, auto_refresh=False, vertical_overflow="visible")
    with suppress(KeyboardInterrupt, EOFError), keys.keyboard() as keyboard, live:
        while True:
            board = seen[index]
            if not keyboard.has_key():
                save_edits()
                live.update(board.page(terminal), refresh=True)
                if board.work(keyboard.has_key):
                    continue
            key = keyboard.read()
            match "" if board.typing else key.lower():
                case keys.ESCAPE if board.takes_escape:
                    board.press(key)
                case "q" | keys.ESCAPE:
                    break
                case "n" | "p" as letter:
                    seen += islice(boards, letter == "n" and index + 1 == len(seen))
                    wanted = index + (1 if letter == "n" else -1)
                    index = max(0, min(wanted, len(seen) - 1))
                    seen[index].message = "The file has no further game." * (index != wanted)
                case "r" if not board.cursor.state.is_terminal():
                    return board.cursor
                case _:
                    board.press(key)
    return None


def _play_on(cursor: Cursor) -> None:
    """As a new game. A person who played a bot meets it again; otherwise they are to move."""
    record, game = cursor.game_so_far(), cursor.record.game
    specs = [
        HUMAN if seat == cursor.state.player else default_bot(game) for seat in range(game.seats)
    ]
    with suppress(BoardGamesError):
        if (recorded := recorded_players(cursor.record)).count(HUMAN) == 1:
            specs = recorded
    players = build_players(specs, game, timed=False)
    terminal = TerminalSession(saves.Saver(None), players, as_json=False)
    terminal.finish(terminal.play(LiveGame.resume(record, players)))


def _summary(record: Record[Any]) -> dict[str, Any]:
    outcome, position = record.state.outcome(), None
    with suppress(BoardGamesError):  # Not every game can write a position.
        position = record.game.write_position(record.state)
    return {
        "game": name_of(record.game),
        "moves": len(record.moves),
        "terminal": outcome is not None,
        "scores": outcome and outcome.scores,
        "position": position,
    }
