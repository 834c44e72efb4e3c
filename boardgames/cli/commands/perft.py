"""`boardgames perft`."""

import click

from boardgames.analysis import counting
from boardgames.cli.flags import GameArgument, GameCommand, json_flag, position_flag
from boardgames.render.console import emit, progress


@click.command(cls=GameCommand)
@click.option("--depth", type=int, required=True, help="How many moves each sequence has.")
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes the deal.")
@position_flag
@json_flag
def perft(game: GameArgument, depth: int, seed: int, position: str | None, as_json: bool) -> None:
    """Count the move sequences of a given length."""
    rules, start = game.set_up(position)
    state = rules.start(seed) if start is None else start
    if counting.DEPTH.check(depth) == 0:
        count = counting.perft(state, depth)
    else:
        with progress() as bars:
            moves = bars.track(state.legal_moves(), description="First moves")
            count = sum(counting.perft(state.apply_unchecked(move), depth - 1) for move in moves)
    if as_json:
        emit({"depth": depth, "count": count})
    else:
        click.echo(count)
