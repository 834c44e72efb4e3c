"""Why a Tapatan move is refused, in words."""

from typing import TYPE_CHECKING

from boardgames.core.wording import counted, quote
from boardgames.tapatan.grid import POINTS, between
from boardgames.tapatan.moves import TapatanMove

if TYPE_CHECKING:
    from boardgames.tapatan.game import TapatanState


def explain(state: "TapatanState", move: object) -> str:
    if not isinstance(move, TapatanMove):
        return f"it is a {type(move).__name__}, not a Tapatan move"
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
