"""Relatives of Tapatan. From this folder: boardgames play line_games:Shisima"""

import attrs

import boardgames as bg
from boardgames.analysis import solve
from boardgames.tapatan import Board, LineGame, Tapatan

SQUARE = Tapatan().board


class TantFant(LineGame):
    """From India: slide your tokens from their home row into any other line."""

    board = Board(points=SQUARE.points, paths=SQUARE.paths, start=("a1 b1 c1", "a3 b3 c3"))


class Shisima(LineGame):
    """From Kenya: slide your tokens into a line through the center of an octagon."""

    board = Board(
        points={
            **{"nw": (-2, 2), "n": (0, 3), "ne": (2, 2)},
            **{"w": (-3, 0), "c": (0, 0), "e": (3, 0)},
            **{"sw": (-2, -2), "s": (0, -3), "se": (2, -2)},
        },
        paths=[
            *("n c s", "ne c sw", "e c w", "se c nw"),
            *("n ne", "ne e", "e se", "se s", "s sw", "sw w", "w nw", "nw n"),
        ],
        start=("sw s se", "nw n ne"),
    )


@attrs.frozen(kw_only=True)
class Tsoro(LineGame):
    """Tsoro Yematatu, from Zimbabwe: three in a line on a triangle, with jumps."""

    board = Board(
        points={
            **{"top": (2, 2)},
            **{"a2": (1, 1), "b2": (2, 1), "c2": (3, 1)},
            **{"a1": (0, 0), "b1": (2, 0), "c1": (4, 0)},
        },
        paths=["top a2 a1", "top b2 b1", "top c2 c1", "a2 b2 c2", "a1 b1 c1"],
    )
    jump: bool = bg.option(True, "A token may jump.")


class Picaria(LineGame):
    """From the Zuni: three in a line on thirteen points."""

    board = Board(
        points={
            **SQUARE.points,
            **{"sw": (0.5, 0.5), "se": (1.5, 0.5), "nw": (0.5, 1.5), "ne": (1.5, 1.5)},
        },
        paths=[
            *("a1 b1 c1", "a2 b2 c2", "a3 b3 c3", "a1 a2 a3", "b1 b2 b3", "c1 c2 c3"),
            *("a1 sw b2 ne c3", "a3 nw b2 se c1"),
            *("b1 sw a2", "b1 se c2", "b3 nw a2", "b3 ne c2"),
        ],
    )


if __name__ == "__main__":
    for game in (TantFant(), Shisima(), Tsoro(), Picaria()):
        print(game.start(), solve(game), sep="\n", end="\n\n")
