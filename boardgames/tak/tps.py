"""TPS, the notation for Tak positions."""

import re
from itertools import groupby

import attrs

from boardgames.core.errors import NotationError
from boardgames.core.messages import quote

_MAX_LENGTH = 2_000
_TAG = re.compile(r"\[\s*TPS\s*(.*)\]", re.DOTALL)
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_PARTS = re.compile(r"(.+?)\s+(\S+)\s+(\S+)", re.DOTALL)
_SPACES = re.compile(r"\s+")
_GAP = re.compile(r"X([1-8]?)")
_STACK = re.compile(r"[12]+[SC]?")


@attrs.frozen
class Position:
    """What a TPS says. Whether the reserves allow it is for the game to check."""

    rows: list[list[str]]  # Rank 1 first. A cell is like "121C", or "" when empty.
    side: int
    move_number: int


def read_tps(text: str) -> Position:
    if not isinstance(text, str):
        raise NotationError(f"a TPS must be text, not {quote(text)}")
    if len(text) > _MAX_LENGTH:
        raise _broken(text, f"it is longer than {_MAX_LENGTH:,} characters")
    bare = text.strip().upper()
    if tag := _TAG.fullmatch(bare):
        bare = tag[1]
    parts = _PARTS.fullmatch(_SPACES.sub(_one_space, bare.strip().strip(_QUOTES).strip()))
    if not parts:
        raise _broken(text, "it needs the board, the player to move and the move number")
    board, player, number = parts.groups()
    if player not in ("1", "2"):
        raise _broken(text, f"the player to move must be 1 or 2, not {quote(player)}")
    if not re.fullmatch(r"[1-9][0-9]{0,8}", number):
        raise _broken(text, f"the move number must be 1 or more, not {quote(number)}")
    board = "".join(board.splitlines())  # A line may have been wrapped within a stack.
    rows = [_read_row(row, text) for row in reversed(board.split("/"))]
    if not 3 <= len(rows) <= 8:
        raise _broken(text, f"a board has 3 to 8 rows, not {len(rows)}")
    for rank, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise _broken(
                text, f"row {rank} has {len(row)} squares, but there are {len(rows)} rows"
            )
    return Position(rows, int(player) - 1, int(number))


def _one_space(spaces: re.Match[str]) -> str:
    return "\n" if "\n" in spaces[0] else " "


def _read_row(row: str, text: str) -> list[str]:
    cells = []
    for cell in map(str.strip, row.split(",")):
        if gap := _GAP.fullmatch(cell):
            cells += [""] * int(gap[1] or 1)
        elif _STACK.fullmatch(cell):
            cells.append(cell)
        else:
            raise _broken(
                text, f"{quote(cell)} is neither a stack such as 12C nor a gap such as x3"
            )
    return cells


def _broken(text: str, reason: str) -> NotationError:
    return NotationError(f"cannot read the TPS {quote(text)}: {reason}")


def write_tps(position: Position) -> str:
    board = "/".join(_write_row(row) for row in reversed(position.rows))
    return f"{board} {position.side + 1} {position.move_number}"


def _write_row(row: list[str]) -> str:
    parts = []
    for occupied, group in groupby(row, key=bool):
        cells = list(group)
        parts += cells if occupied else ["x" if len(cells) == 1 else f"x{len(cells)}"]
    return ",".join(parts)
