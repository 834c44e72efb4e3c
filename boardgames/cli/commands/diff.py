"""`boardgames diff`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import attrs
import click

from boardgames.cli.commands.check import test_kit
from boardgames.cli.flags import GameArgument, TwoGamesCommand, json_flag, option_name
from boardgames.core.messages import counted
from boardgames.core.protocol import Game
from boardgames.options.building import values_of
from boardgames.render.console import console, emit, plain, progress, title

if TYPE_CHECKING:
    from boardgames.testing import Agreement, Difference


@click.command(cls=TwoGamesCommand)
@click.option(
    "--vary",
    multiple=True,
    metavar="OPTION",
    help="Give this option other values too, in both. all stands for each that is not given.",
)
@click.option("--games", type=int, default=100, show_default=True, help="Games in the sample.")
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes which games they are.")
@click.option("--max-moves", type=int, default=1000, show_default=True, help="Where to leave one.")
@click.option(
    "--max-positions",
    type=int,
    default=50_000,
    show_default=True,
    help="Where to give up comparing all positions.",
)
@json_flag
def diff(
    a: GameArgument,
    b: GameArgument,
    vary: Sequence[str],
    games: int,
    seed: int,
    max_moves: int,
    max_positions: int,
    as_json: bool,
) -> None:
    """Find a short game after which two rule sets differ.

    The exit status is 1 if they do.
    """
    first, second = a.build(), b.build()
    agreements: list[Agreement] = []
    with test_kit(), progress() as bars:
        from boardgames.testing.diffing import first_difference, shared_options

        task = bars.add_task("Games", total=games)
        names = list(map(option_name, vary))
        if "all" in names:
            free = shared_options(first, second, True)
            names = [name for name in free if name not in a.values | b.values]
        difference = first_difference(
            first,
            second,
            vary=names,
            games=games,
            max_moves=max_moves,
            max_positions=max_positions,
            seed=seed,
            agreed=agreements.append,
            progress=lambda played: bars.update(task, completed=played),
        )
    if difference:
        (_emit if as_json else _show)(difference)
        raise SystemExit(1)
    if as_json:
        emit({"differ": False, **attrs.asdict(agreements[0])})
        return
    console().print(plain(_introduced(first, second)))
    console().print(plain(agreements[0], "bold"))
    if first == second:
        console().print(plain(f"To give an option to one alone, write {b.name}:option=value."))


def _introduced(first: Game[Any], second: Game[Any]) -> str:
    return f"The first is {title(first)}, and the second {title(second)}."


def _emit(difference: "Difference") -> None:
    facts = {name: getattr(difference, name) for name in ("moves", "how", "seed", "shortest")}
    options = [values_of(state.game) for state in difference.states]
    emit({"differ": True, **facts, "options": options})


def _show(difference: "Difference") -> None:
    first, second = difference.states
    deal = f" The seed is {difference.seed}." if first.game.has_chance else ""
    terminal = console()
    terminal.print(plain(_introduced(first.game, second.game) + deal))
    terminal.print(plain(difference, "bold"))
    if difference.moves:
        moves = counted(len(difference.moves), "move")
        sure = "No shorter game shows a difference" if difference.shortest else "Fewer may do"
        terminal.print(plain(f"That takes {moves}. {sure}."))
    same = str(first) == str(second)
    boards = {"The position": first} if same else {"The first": first, "The second": second}
    for name, state in boards.items():
        terminal.print(plain(f"\n{name}:\n{state}"), soft_wrap=True)
