"""Kalah with a board. From this folder: boardgames play kalah_board:BoardKalah"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import attrs
import click
from kalah import Kalah, KalahState

from boardgames.frontends import GameReader, Scene, Screen


@attrs.frozen
class BoardKalah(Kalah):
    """Sow seeds around the board, and gather the most in your store."""

    extras: ClassVar[Mapping[str, str]] = {
        "screen": "kalah_board:KalahScreen",
        "scene": "kalah_board:KalahScene",
        "commands": "kalah_board:COMMANDS",
    }


class KalahScreen(Screen):
    def notation(self) -> str:
        return "Type the number of one of your pits, in the order of sowing."

    def draw(self, view: KalahState, last_move: int | None) -> str:
        (*near, near_store), (*far, far_store) = view.sides
        top, bottom = (" ".join(f"({seeds:2})" for seeds in row) for row in (far[::-1], near))
        return f"[{far_store:2}] {top}\n     {bottom} [{near_store:2}]"


class KalahScene(Scene):
    script = Path(__file__).with_suffix(".js")

    def draw(self, view: KalahState, last_move: int | None) -> dict[str, Any]:
        return {"sides": view.sides}

    def describe_move(self, move: int) -> dict[str, Any]:
        return {"pit": move}


@click.command()
@click.argument("file", type=Path, required=False)
def stores(file: Path | None, reader: GameReader) -> None:
    """Show both stores after each move of a game of Kalah."""
    for state in reader.only_game(file).states():
        print(*(side[-1] for side in state.sides))


COMMANDS = [stores]

if __name__ == "__main__":
    game = BoardKalah()
    print(KalahScreen(game, ["South", "North"]).draw(game.start(), None))
