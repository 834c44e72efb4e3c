"""The eight symmetries of a square board, applied to positions and moves."""

import attrs

from boardgames.tak._codes import STEPS
from boardgames.tak.edits import Layout
from boardgames.tak.moves import TakMove, move_table
from boardgames.tak.state import TakState

SYMMETRIES = range(8)


def transform_square(square: int, size: int, symmetry: int) -> int:
    rank, file = divmod(square, 8)
    if symmetry & 1:
        file = size - 1 - file
    if symmetry & 2:
        rank = size - 1 - rank
    return 8 * file + rank if symmetry & 4 else 8 * rank + file


def transform_move(move: TakMove, symmetry: int) -> TakMove:
    code, size = move._code, move.size
    origin = transform_square(code & 63, size, symmetry)
    kind = (code >> 6) & 3
    if move.drops:
        kind = STEPS.index(transform_square((code & 63) + STEPS[kind], size, symmetry) - origin)
    turned: TakMove = move_table(size).move(code & ~255 | kind << 6 | origin)
    return turned


def transform_state(state: TakState, symmetry: int) -> TakState:
    """The turned position, with no history."""
    layout, size = Layout.of(state._board), state.game.size
    rows = [[""] * size for _ in range(size)]
    for rank, row in enumerate(layout.rows):
        for file, cell in enumerate(row):
            square = transform_square(8 * rank + file, size, symmetry)
            rows[square >> 3][square & 7] = cell
    return TakState(state.game, attrs.evolve(layout, rows=rows).board(), state.ply)
