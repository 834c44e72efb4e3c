"""`boardgames play`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from boardgames.cli.flags import (
    GameArgument,
    GameCommand,
    LaterFlag,
    clock_flag,
    json_flag,
    max_moves_flag,
    move_timeout_flag,
    players_flag,
    position_flag,
    save_flag,
    seed_flag,
)
from boardgames.cli.saves import Saver, new_file
from boardgames.cli.terminal.session import TerminalSession, build_players
from boardgames.frontends import saved_game_class
from boardgames.live import LiveGame
from boardgames.options.building import Template
from boardgames.options.players import HUMAN, default_bot, is_human


class _PlayCommand(GameCommand):
    def game_flags(self, ctx: click.Context, template: Template) -> Iterator[click.Option]:
        yield from super().game_flags(ctx, template)
        yield from saved_game_class(template).flags()


@click.command(cls=_PlayCommand)
@players_flag("you against the game's default bot", " A lone bot plays against you.")
@seed_flag
@position_flag
@save_flag("one in your data folder")
@clock_flag(LaterFlag)
@move_timeout_flag
@max_moves_flag
@json_flag
def play(
    game: GameArgument,
    specs: tuple[str, ...],
    seed: int | None,
    position: str | None,
    save: Path | None,
    clock: str | None,
    move_timeout: float | None,
    max_moves: int | None,
    as_json: bool,
    **game_flags: Any,
) -> None:
    """Play a game against bots or other people, or watch bots play."""
    rules, start = game.set_up(position, **({"seats": len(specs)} if len(specs) > 1 else {}))
    if len(specs) < min(rules.seats, 2):
        is_bot = specs and not is_human(specs[0])
        specs = (HUMAN, *[specs[0] if is_bot else default_bot(rules)] * (rules.seats - 1))
    saver = Saver(new_file(save, rules))
    players = build_players(specs, rules, timed=bool(clock or move_timeout))
    limits: dict[str, Any] = {"max_moves": max_moves, "clock": clock, "move_timeout": move_timeout}
    first = LiveGame(rules, players, seed=seed, start=start, **limits)
    terminal = TerminalSession(saver, players, as_json)
    terminal.finish(saved_game_class(rules).start(first, terminal, **game_flags))
