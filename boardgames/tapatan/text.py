"""Tapatan in words: the board, the endings, and why a move is refused."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from boardgames.core.messages import counted, quote
from boardgames.core.outcome import Outcome
from boardgames.tapatan.grid import POINTS, ROWS, between
from boardgames.tapatan.moves import TapatanMove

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


def explain(state: "TapatanState", move: object) -> str:
    if not isinstance(move, TapatanMove):
        return f"it is of type {type(move).__name__}, not a Tapatan move"
    for point in (move.origin, move.target):
        if point is not None and point not in POINTS:
            return f"{quote(point)} is not a point; they are a1 to c3"
    if move.target is None:
        return "you may pass only when you have no other move"
    left = state.reserve(state.player)
    if left and move.origin:
        return f"you still have {counted(left, 'token')} to place"
    if not left and not move.origin:
        return f"all your tokens are placed, so move one, such as {state.legal_moves()[0]}"
    if move.origin and state.owner(move.origin) != state.player:
        return f"you have no token on {move.origin}"
    if state.owner(move.target) is not None:
        return f"{move.target} is taken"
    if move.origin is None:
        return "the first token may not go on the center"
    if over := between(move.origin, move.target, state.game.movement):
        if state.game.jump:
            return f"there is no token on {over} to jump over"
        return "a token slides only to the next point, and does not jump"
    return f"no line joins {move.origin} to {move.target}"
