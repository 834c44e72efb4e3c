"""`boardgames play`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from boardgames.cli.flags import (
    GameArgument,
    GameCommand,
    json_flag,
    max_moves_flag,
    players_flag,
    position_flag,
    save_flag,
    seed_flag,
)
from boardgames.cli.saves import Saver, new_file
from boardgames.cli.terminal.loop import TerminalSession
from boardgames.frontends import saved_game_class
from boardgames.live import Human, LiveGame
from boardgames.options.building import Template
from boardgames.options.players import default_bot, make_player


class _PlayCommand(GameCommand):
    def game_flags(self, ctx: click.Context, template: Template) -> Iterator[click.Option]:
        yield from super().game_flags(ctx, template)
        yield from saved_game_class(template).flags()


@click.command(cls=_PlayCommand)
@players_flag("you against the game's default bot", " A lone bot plays against you.")
@seed_flag
@position_flag
@save_flag("one in your data folder")
@max_moves_flag
@json_flag
def play(
    game: GameArgument,
    specs: tuple[str, ...],
    seed: int | None,
    position: str | None,
    save: Path | None,
    max_moves: int | None,
    as_json: bool,
    **game_flags: Any,
) -> None:
    """Play a game against bots or other people, or watch bots play."""
    rules, start = game.set_up(position, **({"seats": len(specs)} if len(specs) > 1 else {}))
    if len(specs) < min(rules.seats, 2):
        is_bot = specs and specs[0].strip().lower() != Human.name
        specs = (Human.name, *[specs[0] if is_bot else default_bot(rules)] * (rules.seats - 1))
    saver = Saver(new_file(save, rules))
    players = [make_player(spec, rules, {Human.name: Human}) for spec in specs]
    first = LiveGame.begin(rules, players, seed=seed, start=start, max_moves=max_moves)
    terminal = TerminalSession(saver, players, as_json)
    terminal.finish(saved_game_class(rules).start(first, terminal, **game_flags))
