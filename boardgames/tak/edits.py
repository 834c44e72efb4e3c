"""Edited copies of a board. All are built by `arrange`, so the core meets no unchecked one."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import attrs

from boardgames.core.errors import EditError, NotationError
from boardgames.core.messages import quote
from boardgames.tak._board import MAX_PIECES, Board, arrange
from boardgames.tak._codes import BLACK_ROAD, DIRECTIONS, WHITE_ROAD
from boardgames.tak.moves import TakMove, path_of, square_number, write_code

_STACK = re.compile(r"([12]+[SC]?)?")
_SUFFIXES = {"flat": "", "wall": "S", "capstone": "C"}


@attrs.define
class Layout:
    """A board as plain data, to be changed."""

    rows: list[list[str]]
    side: int
    phase: int
    reserves: list[tuple[int, int]]

    @classmethod
    def of(cls, board: Board) -> "Layout":
        lines = range(board.size)
        rows = [[board.cell(8 * rank + file) for file in lines] for rank in lines]
        return cls(rows, board.side, board.phase, [board.reserve(0), board.reserve(1)])

    def __getitem__(self, square: str) -> str:
        rank, file = divmod(square_number(square), 8)
        return self.rows[rank][file]

    def __setitem__(self, square: str, cell: str) -> None:
        rank, file = divmod(square_number(square), 8)
        self.rows[rank][file] = cell

    def spreads(self, square: str, carry: int) -> Iterator[TakMove]:
        """Those that fit, by the number of pieces lifted."""
        for ends in range(1, 1 << min(carry, self._liftable(square))):
            for direction in range(len(DIRECTIONS)):
                code = square_number(square) | direction << 6 | ends << 8
                if self.fits(move := TakMove(write_code(code), len(self.rows))):
                    yield move

    def _liftable(self, square: str) -> int:
        """The stack's height if the side to move has its top, and else 0."""
        pieces = self[square].rstrip("SC")
        return len(pieces) if pieces.endswith(str(self.side + 1)) else 0

    def fits(self, spread: TakMove) -> bool:
        """Whether the side to move could make a spread if there were no carry limit."""
        origin, *path = path_of(spread)
        if len(path) != len(spread.drops) or sum(spread.drops) > self._liftable(origin):
            return False
        *passed, last = (self[square].lstrip("12") for square in path)
        flattens = last == "S" and self[origin].endswith("C") and spread.drops[-1] == 1
        return not any(passed) and (not last or flattens)

    def spread(self, move: TakMove) -> None:
        origin, *path = path_of(move)
        pieces, top = self[origin].rstrip("SC"), self[origin].lstrip("12")
        self[origin], hand = pieces[: -sum(move.drops)], pieces[-sum(move.drops) :]
        for square, count in zip(path, move.drops, strict=True):
            self[square], hand = self[square].rstrip("S") + hand[:count], hand[count:]
        self[path[-1]] += top

    def board(self) -> Board:
        stacked = sum(len(cell.rstrip("SC")) for row in self.rows for cell in row)
        if (pieces := stacked + sum(map(sum, self.reserves))) > MAX_PIECES:
            raise EditError(
                f"the board and the reserves hold at most {MAX_PIECES} pieces, not {pieces:,}; "
                "to move pieces, take them away first"
            )
        try:
            return arrange(self.rows, self.side, self.phase, self.reserves)
        except NotationError as error:
            raise EditError(str(error)) from None


def has_two_roads(board: Board) -> bool:
    """Whether both sides have a road, so that the turn decides who has won."""
    if board.ending() not in (WHITE_ROAD, BLACK_ROAD):
        return False
    return attrs.evolve(Layout.of(board), side=1 - board.side).board().ending() != board.ending()


def cell_of(pieces: Any) -> str:
    """A stack as TPS writes it, given as such text or as pieces from the bottom up."""
    if isinstance(pieces, str):
        cell = pieces.upper()
    elif isinstance(pieces, Iterable):
        cell = "".join(map(_piece_text, islice(pieces, MAX_PIECES + 1)))
    else:
        raise EditError(f"a stack is a list of pieces or text such as '12S', not {quote(pieces)}")
    if not _STACK.fullmatch(cell):
        raise EditError(
            f"{quote(cell)} is no stack such as '12S': only its top can be a wall or a capstone"
        )
    return cell


def _piece_text(piece: object) -> str:
    match piece:
        case (0 | 1 as seat, "flat" | "wall" | "capstone" as kind):
            return f"{int(seat) + 1}{_SUFFIXES[kind]}"
    raise EditError(f"a stack holds pieces such as Piece(0, 'flat'), not {quote(piece)}")
