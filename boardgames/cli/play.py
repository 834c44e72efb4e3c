"""`boardgames play`."""

from contextlib import closing

import click

from boardgames.cli.game_flags import GameArgument, GameCommand, position_flag, seed_flag
from boardgames.cli.host import Host, Human
from boardgames.cli.output import console, emit, json_flag
from boardgames.core.building import values_of
from boardgames.core.playing import Sitting
from boardgames.players.specs import default_bot, make_player


@click.command(cls=GameCommand)
@click.option(
    "-p",
    "--player",
    "specs",
    multiple=True,
    metavar="PLAYER",
    help="One for each seat, in order: human, random, minimax:depth=3, module:Class. "
    "[default: you against the game's default bot]",
)
@seed_flag
@position_flag
@click.option(
    "--max-moves",
    type=int,
    help="Call a draw after this many moves. [default: by game]",
)
@json_flag
def play(
    game: GameArgument,
    specs: tuple[str, ...],
    seed: int | None,
    position: str | None,
    max_moves: int | None,
    as_json: bool,
) -> None:
    """Play a game against bots or other people, or watch bots play."""
    rules, start = game.set_up(position, **({"seats": len(specs)} if len(specs) > 1 else {}))
    if len(specs) <= 1:
        specs = (*(specs or ["human"]), *[default_bot(rules)] * (rules.seats - 1))
    players = [make_player(spec, rules, {"human": Human}) for spec in specs]
    with closing(Sitting(rules, players, seed=seed, start=start, max_moves=max_moves)) as sitting:
        terminal = console(stderr=as_json)
        host = Host(sitting, terminal)
        terminal.quiet = as_json and not host.humans
        host.run()
    if as_json:
        record = sitting.record()
        emit(
            {
                "game": game.name,
                "options": values_of(rules),
                "players": record.players,
                "seed": record.seed,
            }
        )
        emit(
            {
                "moves": [str(move) for move in record.moves],
                "scores": record.outcome and record.outcome.scores,
                "reason": record.outcome and record.outcome.reason,
            }
        )
