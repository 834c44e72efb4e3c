"""`boardgames solve`."""

from typing import Any

import click

from boardgames.analysis import solving
from boardgames.cli.flags import GameArgument, GameCommand, json_flag, position_flag
from boardgames.core.messages import counted
from boardgames.core.protocol import Game
from boardgames.render.console import console, emit, plain, progress, table


@click.command(cls=GameCommand)
@click.option("--moves", default="", metavar='"MOVE ..."', help="Make these moves first.")
@position_flag
@click.option(
    "--max-positions",
    type=int,
    default=solving.MAX_POSITIONS,
    show_default=True,
    help="Refuse a game with more positions than this.",
)
@json_flag
def solve(
    game: GameArgument, moves: str, position: str | None, max_positions: int, as_json: bool
) -> None:
    """Find who wins with best play, and what each move is worth."""
    rules, start = game.set_up(position)
    solving.check_solvable(rules)
    state = rules.start() if start is None else start
    for move in moves.split():
        state = state.apply(move)
    with progress() as bars:
        task = bars.add_task("Positions", total=None)
        try:
            solution = solving.solve(
                state,
                max_positions=max_positions,
                progress=lambda found: bars.update(task, completed=found),
            )
        except solving.UnsolvableError as error:
            raise solving.UnsolvableError(f"{error}; --max-positions raises the limit") from error
    value = solution.value()
    if as_json:
        emit({"winner": value.winner, "plies": value.plies, "positions": solution.positions})
        return
    terminal = console()
    terminal.print(plain(f"{state}\n"))
    verdict = (
        f"With best play: {in_words(rules, value)}. {counted(solution.positions, 'position')}."
    )
    terminal.print(plain(verdict, "bold"))
    best = solution.best_moves()
    if rows := [
        (move, in_words(rules, worth), "best" if move in best else "")
        for move, worth in solution.move_values().items()
    ]:
        terminal.print()
        terminal.print(table(["Move", "Value", ""], rows))


def in_words(game: Game[Any], value: solving.Value) -> str:
    if value.winner is None:
        return "draw"
    share = value.scores[value.winner]
    wins = f"{game.seat_name(value.winner)} wins{'' if share == 1 else f' {share:.0%}'}"
    return f"{wins} in {counted(value.plies or 0, 'ply')}"
