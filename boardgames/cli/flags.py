"""Flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FILE = click.Path(path_type=Path, readable=False)

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

position_flag = click.option(
    "--position", metavar="TEXT", help="Start from this position, in the game's own notation."
)
seed_flag = click.option("--seed", type=int, help="Fixes the deal and the bots' choices.")

seat_flag = click.option(
    "--seat", type=int, help="Whose cards to show, from 0. [default: the one human's]"
)

max_moves_flag = click.option(
    "--max-moves", type=int, help="Call a draw after this many moves. [default: by game]"
)


def players_flag(default: str, remark: str = "") -> Callable[[Any], Any]:
    return click.option(
        "-p",
        "--player",
        "specs",
        multiple=True,
        metavar="PLAYER",
        help="One for each seat, in order: human, random, minimax:depth=3, module:Class."
        f"{remark} [default: {default}]",
    )


def save_flag(default: str) -> Callable[[Any], Any]:
    text = f"Save to this new file after every move. [default: {default}]"
    return click.option("--save", type=FILE, metavar="FILE", help=text)
