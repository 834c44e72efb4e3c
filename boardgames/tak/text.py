"""Tak in words: the board in 80 columns, the endings, and why a move is refused."""

from collections.abc import Collection
from itertools import zip_longest
from textwrap import wrap
from typing import TYPE_CHECKING

from boardgames.core.messages import counted
from boardgames.core.outcome import Outcome
from boardgames.tak import _codes
from boardgames.tak.moves import TakMove, path_of

if TYPE_CHECKING:
    from boardgames.tak.game import Tak
    from boardgames.tak.state import Piece, TakState

_ENDINGS = {
    "road": "with a road",
    "flats": "on flats",
    "repetition": "by repetition",
    "no-progress": "for lack of progress",
}
LEGEND = "Stacks read bottom to top:  W flat   W| wall   W^ capstone   bwW stack"
_SUFFIXES = {"flat": "", "wall": "|", "capstone": "^"}
_COLUMNS = 76


def describe_state(state: "TakState") -> str:
    return "\n".join([draw_board(state), "", *(describe_seat(state, seat) for seat in range(2))])


def draw_board(state: "TakState", marked: Collection[str] = ()) -> str:
    """The board with whole stacks. Marked squares stand in parentheses."""
    size, squares = state.game.size, state.game.squares
    stacks = [_spell(state.stack(square)) for square in squares]
    room = min(max(4, *map(len, stacks)), _COLUMNS // size - 2)
    lines = []
    for rank in reversed(range(size)):
        cells = [
            _cell(stacks[index], room, squares[index] in marked)
            for index in range(rank * size, (rank + 1) * size)
        ]
        for line, parts in enumerate(zip_longest(*cells, fillvalue="")):
            label = str(rank + 1) if line == 0 else ""
            lines.append(f"{label:>2} " + "".join(part.ljust(room + 2) for part in parts))
    lines.append("   " + "".join(f" {square[0]}".ljust(room + 2) for square in squares[:size]))
    return "\n".join(line.rstrip() for line in lines)


def _spell(stack: "tuple[Piece, ...]") -> str:
    if not stack:
        return "."
    letters = "".join("wb"[piece.seat] for piece in stack)
    return letters[:-1] + letters[-1].upper() + _SUFFIXES[stack[-1].kind]


def _cell(stack: str, room: int, marked: bool) -> list[str]:
    # Wrapped from the end, so that the top piece stays beside its wall or capstone sign.
    lines = [f" {line[::-1]}" for line in reversed(wrap(stack[::-1], room))]
    if marked:
        lines[0] = f"({lines[0][1:]}"
        lines[-1] += ")"
    return lines


def describe_seat(state: "TakState", seat: int) -> str:
    game, reserve = state.game, state.reserve(seat)
    flats = counted(state.flats()[seat], "flat")
    if seat == 1 and game.komi:
        flats += f" {'+' if game.komi > 0 else '-'} {abs(game.komi)} komi"
    left = counted(reserve.stones, "stone")
    if game.capstones:
        left += f" and {counted(reserve.capstones, 'capstone')}"
    turn = ", to move" if seat == state.player and not state.is_terminal() else ""
    return f"{game.seat_name(seat)}: {flats}, {left} left{turn}"


def ending(game: "Tak", outcome: Outcome) -> str:
    words = _ENDINGS.get(outcome.reason, "")
    scored = words and outcome.winners and outcome.points
    return f"{words}, for {max(scored)} points" if scored else words


def explain(state: "TakState", move: object) -> str:
    size = state.game.size
    if not isinstance(move, TakMove):
        return f"it is of type {type(move).__name__}, not a Tak move"
    if move.size != size:
        return f"it is a move for a board of size {move.size}, and this one has size {size}"
    square = move.square
    match state._board.fault(move._code):
        case _codes.OFF_THE_BOARD:
            return f"{square} is not on the {size}x{size} board"
        case _codes.WRONG_OPENING:
            return _opening_rule(state, square)
        case _codes.OCCUPIED:
            return f"{square} is taken, and a piece is placed only on an empty square"
        case _codes.NO_STONES:
            return f"you have no stones left, only capstones (C{square})"
        case _codes.NO_CAPSTONES:
            return "you have no capstone in reserve"
        case _codes.NOT_YOURS:
            if not state.stack(square):
                return f"{square} is empty, so there is nothing to move"
            return f"the top piece on {square} is not yours"
        case _codes.OVER_CARRY_LIMIT:
            return f"you can carry at most {size} pieces"
        case _codes.TOO_FEW_PIECES:
            return f"{square} holds only {counted(len(state.stack(square)), 'piece')}"
        case _codes.LEAVES_THE_BOARD:
            return "the move would leave the board"
    return _obstacle(state, move)


def _opening_rule(state: "TakState", square: str) -> str:
    if state._board.phase == _codes.DOUBLE_SWAP:
        return f"the first turn must place two of Black's flats, such as 2{square}"
    if state._board.phase == _codes.SWAP:
        return "your first turn must place one flat, which will be your opponent's"
    return f"moving a stack needs a direction, one of + - < >, such as 2{square}+"


def _obstacle(state: "TakState", move: TakMove) -> str:
    origin, *path = path_of(move)
    for square in path:
        stack = state.stack(square)
        if stack and stack[-1].kind != "flat":
            blocked = f"a {stack[-1].kind} on {square} blocks the way"
            if stack[-1].kind == "wall" and state.stack(origin)[-1].kind == "capstone":
                return f"{blocked}; a capstone flattens it only alone, as the last step"
            return blocked
    return "it is legal"
