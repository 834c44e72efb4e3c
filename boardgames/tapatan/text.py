"""Tapatan in words and as a text board."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from boardgames.core.outcome import Outcome
from boardgames.core.wording import counted
from boardgames.tapatan.grid import ROWS

if TYPE_CHECKING:
    from boardgames.tapatan.game import Tapatan, TapatanState

MARKS = ("X", "O")

# What lies between the top and middle rows; mirrored, between the middle and bottom ones.
_LINKS = {
    "orthogonal": ["|     |     |"] * 2,
    "all-diagonals": ["| \\ / | \\ / |", "| / \\ | / \\ |"],
}
_LONG_DIAGONALS = ["| \\   |   / |", "|   \\ | /   |"]


def describe_state(state: "TapatanState") -> str:
    return "\n".join([draw_board(state), "", *(describe_seat(state, seat) for seat in range(2))])


def draw_board(state: "TapatanState", marked: Collection[str | None] = ()) -> str:
    """The points and the lines that join them. Marked points stand in parentheses."""

    def point(name: str) -> str:
        owner = state.owner(name)
        mark = "." if owner is None else MARKS[owner]
        return f"({mark})" if name in marked else f" {mark} "

    bottom, middle, top = (f" {row[0][1]} {'---'.join(map(point, row))}".rstrip() for row in ROWS)
    upper = [f"    {link}" for link in _LINKS.get(state.game.movement, _LONG_DIAGONALS)]
    lower = [link.translate(str.maketrans("/\\", "\\/")) for link in reversed(upper)]
    return "\n".join([top, *upper, middle, *lower, bottom, "    a     b     c"])


def describe_seat(state: "TapatanState", seat: int) -> str:
    left = state.reserve(seat)
    tokens = f"{counted(left, 'token')} to place" if left else "all tokens placed"
    turn = ", to move" if seat == state.player and not state.is_terminal() else ""
    return f"{MARKS[seat]}: {tokens}{turn}"


def ending(game: "Tapatan", outcome: Outcome) -> str:
    return {
        "line": "as the other player made a line" if game.misere else "with three in a line",
        "blocked": "as a player could not move",
        "repetition": "by repetition",
    }.get(outcome.reason, "")
