"""Tak's moves, and their notation in PTN."""

import re
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Literal

import attrs

from boardgames.core.errors import NotationError
from boardgames.core.messages import quote
from boardgames.core.protocol import normalize
from boardgames.tak._codes import CAPSTONE, DIRECTIONS, DOUBLE_FLAT, FLAT, STEPS, WALL
from boardgames.tak._movegen import MoveTable

PieceKind = Literal["flat", "wall", "capstone"]
MAX_CARRY = 8  # What a move's code and PTN can hold.

# Phones and word processors curl the quotes, and lengthen the minus sign.
MARKS = "*'\"!?\u2018\u2019\u201c\u201d\u2032\u2033"
_DASHES = str.maketrans("\u2013\u2014\u2212", "---")

_PLACEMENT = re.compile(r"([fsc2]?)([a-h][1-8])")
_SPREAD = re.compile(r"([1-8]?)([a-h][1-8])([-+<>])([1-8]{0,8})[fsc]?")
_KIND_BY_PREFIX = {"": FLAT, "f": FLAT, "s": WALL, "c": CAPSTONE, "2": DOUBLE_FLAT}
_PREFIXES = ("", "S", "C", "2")
_PIECES: tuple[PieceKind, ...] = ("flat", "wall", "capstone", "flat")


def square_name(square: int) -> str:
    return f"{'abcdefgh'[square & 7]}{(square >> 3) + 1}"


def square_number(name: str) -> int:
    return ord(name[0]) - ord("a") + 8 * (int(name[1]) - 1)


@attrs.frozen(init=False, repr=False)
class TakMove:
    """A placement or a spread on a board of one size. `str(move)` is its shortest PTN.

    Attributes:
        size: The size of the board that the move belongs to.
    """

    _code: int
    size: int

    def __init__(self, notation: str, size: int) -> None:
        self.__attrs_init__(read_code(notation), size)

    @property
    def square(self) -> str:
        """Where the piece is placed, or where the stack starts."""
        return square_name(self._code & 63)

    @property
    def piece(self) -> PieceKind | None:
        """`"flat"`, `"wall"` or `"capstone"` for a placement; `None` for a spread."""
        return _PIECES[self._code >> 6] if self._code < 256 else None

    @property
    def direction(self) -> str | None:
        """One of `+ - < >`; `None` for a placement."""
        return None if self._code < 256 else DIRECTIONS[(self._code >> 6) & 3]

    @property
    def drops(self) -> tuple[int, ...]:
        """How many pieces a spread leaves on each square; `()` for a placement."""
        return _drops(self._code)

    def __str__(self) -> str:
        return write_code(self._code)

    def __repr__(self) -> str:
        return f"TakMove({str(self)!r}, size={self.size})"


class _MoveTables(dict[int, MoveTable]):
    def __missing__(self, size: int) -> MoveTable:
        return self.setdefault(size, MoveTable(lambda code: TakMove(write_code(code), size)))


# Called for every position, and a lookup is faster than `functools.cache`.
move_table = _MoveTables().__getitem__


def path_of(move: TakMove) -> list[str]:
    """The squares that a move changes, from its origin, as far as they are on the board."""
    square = move._code & 63
    path = [square]
    step = STEPS[(move._code >> 6) & 3]
    for _ in move.drops:
        file, rank = (square & 7) + (step if abs(step) == 1 else 0), (square + step) >> 3
        if not (0 <= file < move.size and 0 <= rank < move.size):
            break
        square += step
        path.append(square)
    return [square_name(square) for square in path]


def _drops(code: int) -> tuple[int, ...]:
    ends = [pieces for pieces in range(1, 9) if (code >> (7 + pieces)) & 1]
    return tuple(end - start for start, end in pairwise([0, *ends]))


@cache
def write_code(code: int) -> str:
    square, kind, drops = square_name(code & 63), (code >> 6) & 3, _drops(code)
    if not drops:
        return _PREFIXES[kind] + square
    carried = str(sum(drops)) if sum(drops) > 1 else ""
    return carried + square + DIRECTIONS[kind] + "".join(map(str, drops if len(drops) > 1 else ()))


@lru_cache(maxsize=1 << 14)
def read_code(notation: str) -> int:
    text = normalize(notation).translate(_DASHES).rstrip(MARKS)
    if placement := _PLACEMENT.fullmatch(text):
        return square_number(placement[2]) | _KIND_BY_PREFIX[placement[1]] << 6
    spread = _SPREAD.fullmatch(text)
    if not spread:
        raise NotationError(
            f"cannot read {quote(notation)} as a Tak move, such as c3, Sc3, Cc3, c3> or 3c3>12"
        )
    carried = int(spread[1] or 1)
    drops = [int(digit) for digit in spread[4]] or [carried]
    if sum(drops) != carried:
        raise NotationError(
            f"cannot read {quote(notation)}: it lifts {carried} but drops {sum(drops)}"
        )
    ends = sum(1 << (end - 1) for end in accumulate(drops))
    return square_number(spread[2]) | DIRECTIONS.index(spread[3]) << 6 | ends << 8
