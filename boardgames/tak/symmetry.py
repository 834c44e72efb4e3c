"""The eight symmetries of a square board, applied to positions and moves."""

from functools import partial

from boardgames.analysis.symmetry import Symmetry
from boardgames.tak._board import transform_code
from boardgames.tak.game import Tak
from boardgames.tak.moves import TakMove, move_table
from boardgames.tak.state import TakState

_NAMES = (
    *("unchanged", "mirrored left to right", "mirrored top to bottom", "turned by a half"),
    *("mirrored in the rising diagonal", "turned clockwise", "turned counterclockwise"),
    "mirrored in the falling diagonal",
)
SYMMETRIES = range(len(_NAMES))


def transform_move(move: TakMove, symmetry: int) -> TakMove:
    turned: TakMove = move_table(move.size).move(transform_code(move._code, move.size, symmetry))
    return turned


def transform_state(state: TakState, symmetry: int) -> TakState:
    """The turned position of a state that has no history."""
    return TakState(state.game, state._board.transformed(symmetry), state.ply, state._history)


def symmetries(game: Tak) -> list[Symmetry]:
    if type(game.start(0)) is not TakState:  # A subclass's own states have rules of their own.
        return []
    return [
        Symmetry(name, partial(transform_state, symmetry=n), partial(transform_move, symmetry=n))
        for n, name in enumerate(_NAMES)
    ]
