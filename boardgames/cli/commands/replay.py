"""`boardgames replay`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from boardgames.cli import saves
from boardgames.cli.flags import FILE, json_flag, seat_flag
from boardgames.cli.reading import Reader
from boardgames.cli.terminal import prompt
from boardgames.cli.terminal.replay import ReplayView, browse
from boardgames.core.errors import BoardGamesError
from boardgames.options.registry import name_of
from boardgames.records.record import Record
from boardgames.render.console import console, emit


@click.command()
@click.argument("file", type=FILE, required=False)
@seat_flag
@json_flag
def replay(reader: Reader, file: Path | None, seat: int | None, as_json: bool) -> None:
    """Step through a saved game, by default the latest.

    When piped, it prints the whole game.
    """
    terminal, file = console(), file or saves.latest()
    if as_json:
        for _, record in reader.games(file):
            emit(_summary(record))
        return
    replay_views = (ReplayView(record, number, seat) for number, record in reader.games(file))
    if terminal.is_terminal and prompt.at_keyboard():
        browse(replay_views, terminal)
    else:
        for replay_view in replay_views:
            terminal.print(replay_view.whole(), soft_wrap=True)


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
