"""Why a Tak move is refused, in words. The board decides; this only explains."""

from typing import TYPE_CHECKING

from boardgames.core.messages import counted
from boardgames.tak import _codes
from boardgames.tak.moves import TakMove, path_of

if TYPE_CHECKING:
    from boardgames.tak.game import TakState


def explain(state: "TakState", move: object) -> str:
    size = state.game.size
    if not isinstance(move, TakMove):
        return f"it is a {type(move).__name__}, not a Tak move"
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
