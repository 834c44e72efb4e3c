"""`boardgames solve`."""

import click

from boardgames.analysis import UnsolvableError, solving
from boardgames.analysis.value import best_of, in_words
from boardgames.cli.flags import GameArgument, GameCommand, LaterFlag, json_flag, position_flag
from boardgames.core.messages import counted
from boardgames.render.console import console, emit, plain, progress, table


@click.command(cls=GameCommand)
@click.option("--moves", default="", metavar='"MOVE ..."', help="Make these moves first.")
@position_flag
@click.option(
    "--max-positions",
    type=int,
    default=solving.MAX_POSITIONS,
    show_default=True,
    help="Refuse a game with more positions than this. With --max-plies, hold no more.",
)
@click.option(
    "--max-plies", cls=LaterFlag, type=int, help="Only look for a forced win within so many plies."
)
@json_flag
def solve(
    game: GameArgument,
    moves: str,
    position: str | None,
    max_positions: int,
    max_plies: int | None,
    as_json: bool,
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
                max_plies=max_plies,
            )
        except UnsolvableError as error:
            raise UnsolvableError(
                f"{error}; --max-positions raises the limit, "
                "and --max-plies looks for a win without listing them"
            ) from error
        value = solution.value()
        move_values = {} if as_json else solution.move_values()
    if as_json:
        found = {"winner": value.winner, "plies": value.plies, "proved": value.proved}
        emit(found | {"positions": solution.positions})
        return
    terminal = console()
    terminal.print(plain(f"{state}\n"))
    size = "" if max_plies else f" {counted(solution.positions, 'position')}."
    terminal.print(plain(f"With best play: {in_words(rules, value, max_plies)}.{size}", "bold"))
    best = best_of(move_values, state.player)
    if rows := [
        (move, in_words(rules, worth, max_plies), "best" if move in best and worth.proved else "")
        for move, worth in move_values.items()
    ]:
        terminal.print()
        terminal.print(table(["Move", "Value", ""], rows))
