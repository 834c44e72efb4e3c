"""The squares that a spread covers, and who then holds them. Compiled like `_board`."""

import boardgames.tak._board as core
import boardgames.tak._primitives as primitives
from boardgames.tak._board import Board

_REVERSED = [int(f"{byte:08b}"[::-1], 2) for byte in range(256)]


def _ray_squares(square: int, up: int, right: int, length: int) -> int:
    places = [(square // 8 + up * n, square % 8 + right * n) for n in range(1, length + 1)]
    return sum([1 << (8 * rank + file) for rank, file in places if 0 <= rank < 8 and 0 <= file < 8])


_RAYS = [
    _ray_squares(square, up, right, length)
    for square in range(64)
    for up, right in ((1, 0), (-1, 0), (0, 1), (0, -1))
    for length in range(9)
]


def _compressed(bits: int, mask: int) -> int:
    """The bits that the mask selects, moved together."""
    places = [place for place in range(4) if mask >> place & 1]
    return sum([(bits >> place & 1) << n for n, place in enumerate(places)])


def _stepped(step: int, steps: int) -> int:
    return sum([1 << step * (n + 1) % 64 for n in range(7) if steps >> n & 1])


_COMPRESSED = [_compressed(pair & 15, pair >> 4) for pair in range(256)]
# For each direction and each set of steps, the squares that they reach from a1, wrapping around.
_STEPPED = [_stepped(step, steps) for step in (8, -8, 1, -1) for steps in range(128)]


def own_drops(board: Board, seat: int, square: int, drops: int) -> int:
    """The drops of a spread that leave this seat's piece on top."""
    black = _REVERSED[board.stacks[square] & 255] >> (8 - core.PIECES_CARRIED[drops])
    return drops & (black if seat else 255 ^ black)


def ray(square: int, direction: int, length: int) -> int:
    """The squares that a spread of this length would cover on an 8x8 board."""
    return _RAYS[36 * square + 9 * direction + length]


def open_ray(board: Board, square: int, direction: int, length: int) -> int:
    """Those that it could cover on this board, with the wall that a capstone might flatten."""
    line, blockers = ray(square, direction, length), board.walls | board.caps
    marked = line & blockers
    if direction & 1:
        line &= core.ALL << primitives.last_square(marked | 1)
    else:
        line &= marked ^ (marked - 1)
    return line & board.squares & ~(board.caps if (board.caps >> square) & 1 else blockers)


def touched(move: int) -> int:
    """The squares that a move changes."""
    covered = ray(move & 63, (move >> 6) & 3, core.SQUARES_COVERED[move >> 8])
    return (core.ONE << (move & 63)) | covered


def end_square(move: int) -> int:
    return (move & 63) + core.STEP[(move >> 6) & 3] * core.SQUARES_COVERED[move >> 8]


def road_after(board: Board, seat: int, move: int) -> int:
    """The seat's road pieces after a spread of its own."""
    origin, direction, drops = move & 63, (move >> 6) & 3, move >> 8
    held = core.PIECES_CARRIED[drops]
    own = own_drops(board, seat, origin, drops)
    steps = _COMPRESSED[(drops & 240) | (own >> 4)] << core.SQUARES_COVERED[drops & 15]
    steps |= _COMPRESSED[16 * (drops & 15) + (own & 15)]
    on_top = _STEPPED[128 * direction + (steps & 127)]
    on_top |= (board.heights[origin] > held) & ((board.stacks[origin] >> held) & 1 == seat)
    road = board.tops[seat] & ~board.walls & ~touched(move)
    road |= ((on_top << origin) | (on_top >> (-origin & 63))) & core.ALL
    return road & ~(((board.walls >> origin) & 1) << end_square(move))
