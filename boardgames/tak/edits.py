"""Edited copies of a board. All are built by `arrange`, so the core meets no unchecked one."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

import attrs

from boardgames.core.errors import EditError, NotationError
from boardgames.core.messages import quote
from boardgames.tak._board import MAX_PIECES, Board, arrange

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
