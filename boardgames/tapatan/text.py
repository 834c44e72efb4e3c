"""A line game in words: the board, the rules, the endings, and why a move is refused."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from boardgames.core.messages import counted, quote
from boardgames.core.outcome import Outcome
from boardgames.tapatan.board import Board, span_of
from boardgames.tapatan.diagram import diagram
from boardgames.tapatan.moves import TapatanMove
from boardgames.tapatan.tables import examples

if TYPE_CHECKING:
    from boardgames.tapatan.game import LineGame
    from boardgames.tapatan.state import TapatanState

MARKS = ("X", "O")
RULES = Path(__file__).with_name("rules.md")


def home_line_exception(board: Board) -> str:
    at_home = any({*line} <= {*start} for line in board.lines for start in board.start)
    return ", unless all its points are your own starting points" * at_home


def rules(game: "LineGame") -> str:
    """The rules of a game that has no page of its own."""
    board = game._line_tables.board
    placement, slide = examples(board)
    lines = ", ".join(f"`{' '.join(line)}`" for line in board.lines)
    return f"""\
```text
{draw_board(game.start())}
```

X moves first. While you have fewer than `tokens` on the board, you place one on an empty point,
written `{placement}`. After that you slide one along a line to the next point, which must be empty:
`{slide}`. With `jump` it may instead hop over one token of either side. Nothing is captured.

You win by filling one of these lines{home_line_exception(board)}:
{lines}.

A position is written as the rows from the top, then the player to move:
`{game.write_position(game.start())}`.
"""


def describe_state(state: "TapatanState") -> str:
    return "\n".join([draw_board(state), "", *(describe_seat(state, seat) for seat in range(2))])


def draw_board(state: "TapatanState", marked: Collection[str | None] = ()) -> str:
    """The points and the lines that join them. Marked points stand in parentheses."""

    def point(name: str) -> str:
        owner = state.owner(name)
        mark = "." if owner is None else MARKS[owner]
        return f"({mark})" if name in marked else f" {mark} "

    board = state.game._line_tables.board
    return diagram(board, {name: point(name) for name in board.points})


def describe_seat(state: "TapatanState", seat: int) -> str:
    left = state.reserve(seat)
    tokens = f"{counted(left, 'token')} to place" if left else "all tokens placed"
    turn = ", to move" if seat == state.player and not state.is_terminal() else ""
    return f"{MARKS[seat]}: {tokens}{turn}"


def ending(game: "LineGame", outcome: Outcome) -> str:
    has_threes = all(len(line) == 3 for line in game._line_tables.board.lines)
    line = "with three in a line" if has_threes else "with a line"
    return {
        "line": "as the other player made a line" if game.misere else line,
        "blocked": "as a player could not move",
        "repetition": "by repetition",
    }.get(outcome.reason, "")


def explain(state: "TapatanState", move: object) -> str:
    if not isinstance(move, TapatanMove):
        return f"it is of type {type(move).__name__}, not a Tapatan move"
    tables = state.game._line_tables
    for point in (move.origin, move.target):
        if point is not None and point not in tuple(tables.bit):
            return f"{quote(point)} is not a point; they are {span_of(tables.board)}"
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
    for *_, over in (jump for jump in tables.jumps if jump[:2] == (move.origin, move.target)):
        if state.game.jump:
            return f"there is no token on {over} to jump over"
        return "a token slides only to the next point, and does not jump"
    return f"no line joins {move.origin} to {move.target}"
