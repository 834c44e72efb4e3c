"""The board: the one implementation of how Tak's pieces move and how a game ends.

This is plain Python, which the build compiles with the C types in `_board.pxd`. Both forms must
agree, so whatever can pass 64 bits is masked, and shifts start from the 64-bit `ONE`.

A square is `8 * rank + file` at every size, and a set of squares is one bit each. A stack is one
bit a piece, set for Black, with the top piece in bit 0.

A move is 16 bits: the square, then two for the kind of piece or the direction, then eight for the
drops. Bit `n` of the drops is set if a drop ends after `n + 1` pieces; placements have none.
"""

import re
from typing import Any

from boardgames.core.errors import NotationError
from boardgames.tak._codes import (
    BLOCKED,
    CAPSTONE,
    DOUBLE_FLAT,
    DOUBLE_SWAP,
    FLAT,
    FLAT_COUNT,
    GOING_ON,
    LEAVES_THE_BOARD,
    LEGAL,
    NO_CAPSTONES,
    NO_STONES,
    NORMAL_PLAY,
    NOT_YOURS,
    OCCUPIED,
    OFF_THE_BOARD,
    OVER_CARRY_LIMIT,
    STEPS,
    SWAP,
    TOO_FEW_PIECES,
    WALL,
    WHITE_ROAD,
    WRONG_OPENING,
    zeros,
)
from boardgames.tak._primitives import count, first_square

COMPILED = not __file__.endswith(".py")

ONE = 1
ALL = 0xFFFF_FFFF_FFFF_FFFF
FILE_A = 0x0101_0101_0101_0101
FILE_H = 0x8080_8080_8080_8080
RANK_1 = 0xFF
MAX_PIECES = 170
_CELL = re.compile(r"([12]+[SC]?)?")

STEP = list(STEPS)
PIECES_CARRIED = [drops.bit_length() for drops in range(256)]
SQUARES_COVERED = [drops.bit_count() for drops in range(256)]
FIRST_DROP = [(drops & -drops).bit_length() for drops in range(256)]
ENDS_WITH_ONE = [drops == 1 or f"{drops:b}".startswith("11") for drops in range(256)]

FIBONACCI_HASH = 0x9E37_79B9_7F4A_7C15
_MIX_MULTIPLIER = 0xD6E8_FEB8_6659_FD93


def grow(squares: int) -> int:
    """The squares and their neighbors, which the caller must mask to the board."""
    sideways = ((squares & ~FILE_H) << 1) | ((squares & ~FILE_A) >> 1)
    return squares | sideways | (squares << 8) | (squares >> 8)


def flood(seeds: int, within: int) -> int:
    """The squares of `within` that are joined to one of the seeds."""
    reached = seeds & within
    while True:
        grown = grow(reached) & within
        if grown == reached:
            return reached
        reached = grown


def beside(seeds: int, road: int) -> int:
    """The seeds, and the squares beside the road pieces that are joined to them."""
    return seeds | grow(flood(seeds, road))


def joins_edges(road: int, size: int) -> bool:
    last_file = FILE_A << (size - 1)
    if road & last_file and flood(FILE_A, road) & last_file:
        return True
    last_rank = RANK_1 << (8 * (size - 1))
    return road & last_rank != 0 and flood(RANK_1, road) & last_rank != 0


def transform_square(square: int, size: int, symmetry: int) -> int:
    """The bits of `symmetry` mirror the files, mirror the ranks, and then exchange the two."""
    file = size - 1 - (square & 7) if symmetry & 1 else square & 7
    rank = size - 1 - (square >> 3) if symmetry & 2 else square >> 3
    return 8 * file + rank if symmetry & 4 else 8 * rank + file


def transform_code(move: int, size: int, symmetry: int) -> int:
    """A move's image. Directions are up, down, right and left, in that order."""
    kind = (move >> 6) & 3
    if move > 255:
        kind ^= symmetry & 1 if kind & 2 else (symmetry >> 1) & 1
        kind ^= (symmetry >> 1) & 2
    return (move & ~255) | (kind << 6) | transform_square(move & 63, size, symmetry)


def mix_bits(bits: int) -> int:
    """A one-to-one mix of 64 bits."""
    bits = ((bits ^ (bits >> 32)) * _MIX_MULTIPLIER) & ALL
    bits = ((bits ^ (bits >> 32)) * _MIX_MULTIPLIER) & ALL
    return bits ^ (bits >> 32)


class Board:
    """A position with no history. It is mutable, so a board inside a state is never played on."""

    def __init__(self) -> None:
        self.size = 0
        self.side = 0
        self.phase = 0
        self.squares = 0
        self.walls = 0
        self.caps = 0
        # Set once a stack has passed 64 pieces; until then `deep` is all zeros.
        self.has_deep = False
        if not COMPILED:  # Compiled, these are C arrays that start as zeros.
            self.tops = zeros(2)
            self.stones = zeros(2)
            self.capstones = zeros(2)
            self.heights = zeros(64)
            self.stacks = zeros(64)
            self.deep = zeros(128)

    def copy_from(self, other: "Board") -> None:
        self.size = other.size
        self.squares = other.squares
        self.heights[:] = other.heights
        self.stacks[:] = other.stacks
        self._copy_all_but_stacks(other)

    def take_back(self, move: int, before: "Board") -> None:
        """Become equal to `before` again, after one move from it. Far cheaper than a full copy."""
        square = move & 63
        for _ in range(SQUARES_COVERED[move >> 8] + 1):
            self.heights[square] = before.heights[square]
            self.stacks[square] = before.stacks[square]
            square += STEP[(move >> 6) & 3]
        self._copy_all_but_stacks(before)

    def _copy_all_but_stacks(self, other: "Board") -> None:
        self.side = other.side
        self.phase = other.phase
        self.walls = other.walls
        self.caps = other.caps
        self.tops[:] = other.tops
        self.stones[:] = other.stones
        self.capstones[:] = other.capstones
        if self.has_deep or other.has_deep:
            self.deep[:] = other.deep
            self.has_deep = other.has_deep

    def transformed(self, symmetry: int) -> "Board":
        """A new board, turned or mirrored."""
        image = Board()
        image.size = self.size
        image.squares = self.squares
        image.side = self.side
        image.phase = self.phase
        image.has_deep = self.has_deep
        image.stones[:] = self.stones
        image.capstones[:] = self.capstones
        occupied = self.tops[0] | self.tops[1]
        while occupied:
            square = first_square(occupied)
            occupied &= occupied - 1
            target = transform_square(square, self.size, symmetry)
            image.heights[target] = self.heights[square]
            image.stacks[target] = self.stacks[square]
            image.deep[target] = self.deep[square]
            image.deep[target + 64] = self.deep[square + 64]
            image.tops[self.stacks[square] & 1] |= ONE << target
            image.walls |= ((self.walls >> square) & 1) << target
            image.caps |= ((self.caps >> square) & 1) << target
        return image

    # Moves

    def top_kind(self, square: int) -> int:
        """`FLAT`, `WALL` or `CAPSTONE`. An empty square gives `FLAT`."""
        return ((self.walls >> square) & 1) | (((self.caps >> square) & 1) << 1)

    def room(self, square: int, direction: int) -> int:
        """How many squares lie between a square and the edge."""
        position = square >> 3 if direction < 2 else square & 7
        return position if direction & 1 else self.size - 1 - position

    def reach(self, square: int, direction: int) -> int:
        """How many squares a spread can cover before the edge, a wall or a capstone."""
        room = self.room(square, direction)
        blockers = self.walls | self.caps
        for covered in range(room):
            square += STEP[direction]
            if (blockers >> square) & 1:
                return covered
        return room

    def can_flatten(self, square: int, direction: int, reach: int) -> bool:
        """Whether a capstone is on the square, and a wall is what limits its reach."""
        if not (self.caps >> square) & 1 or reach == self.room(square, direction):
            return False
        return (self.walls >> (square + STEP[direction] * (reach + 1))) & 1 != 0

    def fault(self, move: int) -> int:
        """Why a move is illegal in a game that is not over, or `LEGAL`. Any number is safe."""
        square = move & 63
        if move < 0 or move > 0xFFFF or not (self.squares >> square) & 1:
            return OFF_THE_BOARD
        if move < 256:
            return self._placement_fault(square, move >> 6)
        return self._spread_fault(square, (move >> 6) & 3, move >> 8)

    def _placement_fault(self, square: int, kind: int) -> int:
        if (kind == DOUBLE_FLAT) != (self.phase == DOUBLE_SWAP):
            return WRONG_OPENING
        if self.phase == SWAP and kind != FLAT:
            return WRONG_OPENING
        if self.heights[square]:
            return OCCUPIED
        if self.phase != NORMAL_PLAY:
            return LEGAL if self.stones[self.side ^ 1] > (kind == DOUBLE_FLAT) else NO_STONES
        if kind == CAPSTONE:
            return LEGAL if self.capstones[self.side] else NO_CAPSTONES
        return LEGAL if self.stones[self.side] else NO_STONES

    def _spread_fault(self, square: int, direction: int, drops: int) -> int:
        if self.phase != NORMAL_PLAY:
            return WRONG_OPENING
        if not (self.tops[self.side] >> square) & 1:
            return NOT_YOURS
        if PIECES_CARRIED[drops] > self.size:
            return OVER_CARRY_LIMIT
        if PIECES_CARRIED[drops] > self.heights[square]:
            return TOO_FEW_PIECES
        reach = self.reach(square, direction)
        if SQUARES_COVERED[drops] <= reach:
            return LEGAL
        if reach == self.room(square, direction):
            return LEAVES_THE_BOARD
        ends_alone_there = SQUARES_COVERED[drops] == reach + 1 and ENDS_WITH_ONE[drops]
        return LEGAL if ends_alone_there and self.can_flatten(square, direction, reach) else BLOCKED

    def after(self, move: int) -> "Board | None":
        """A new board with the move made, or `None` if it is illegal or the game is over."""
        return self.after_ignoring_end(move) if self.ending() == GOING_ON else None

    def after_ignoring_end(self, move: int) -> "Board | None":
        if self.fault(move) != LEGAL:
            return None
        child = Board()
        child.copy_from(self)
        child.play(move)
        return child

    def is_reversible(self, move: int, after: "Board") -> bool:
        """Whether a move, which leads to `after`, is neither a placement nor a flattening."""
        return move > 255 and not self.walls & after.caps

    def play(self, move: int) -> None:
        """Make a legal move."""
        if move < 256:
            self._place(move & 63, move >> 6)
        else:
            self._spread(move & 63, (move >> 6) & 3, move >> 8)
        self.side ^= 1

    def _place(self, square: int, kind: int) -> None:
        owner = self.side
        if self.phase != NORMAL_PLAY:
            owner ^= 1
            self.phase = SWAP if self.side == 0 else NORMAL_PLAY
        bit = ONE << square
        self.tops[owner] |= bit
        self.stacks[square] = owner
        self.heights[square] = 1
        if kind == CAPSTONE:
            self.caps |= bit
            self.capstones[owner] -= 1
            return
        self.stones[owner] -= 1
        if kind == WALL:
            self.walls |= bit
        elif kind == DOUBLE_FLAT:
            self.stones[owner] -= 1
            self._drop(square, owner, 1)

    def _spread(self, origin: int, direction: int, drops: int) -> None:
        held = PIECES_CARRIED[drops]
        hand = self._lift(origin, held)
        square = origin
        while drops:
            square += STEP[direction]
            dropped = FIRST_DROP[drops]
            drops >>= dropped
            held -= dropped
            self._drop(square, hand >> held, dropped)
            hand &= (ONE << held) - 1
        # The top piece keeps its kind, and a wall that it lands on is flattened.
        both = (ONE << origin) | (ONE << square)
        if (self.caps >> origin) & 1:
            self.caps ^= both
            self.walls &= ~both
        elif (self.walls >> origin) & 1:
            self.walls ^= both

    def _lift(self, square: int, pieces: int) -> int:
        hand = self.stacks[square] & ((ONE << pieces) - 1)
        self.stacks[square] >>= pieces
        if self.heights[square] > 64:
            self.stacks[square] |= (self.deep[square] << (64 - pieces)) & ALL
            self.deep[square] >>= pieces
            self.deep[square] |= (self.deep[square + 64] << (64 - pieces)) & ALL
            self.deep[square + 64] >>= pieces
        self.heights[square] -= pieces
        self.tops[self.side] &= ~(ONE << square)
        if self.heights[square]:
            self.tops[self.stacks[square] & 1] |= ONE << square
        return hand

    def _drop(self, square: int, owners: int, pieces: int) -> None:
        self.heights[square] += pieces
        if self.heights[square] > 64:
            self.has_deep = True
            self.deep[square + 64] = (self.deep[square + 64] << pieces) & ALL
            self.deep[square + 64] |= self.deep[square] >> (64 - pieces)
            self.deep[square] = (self.deep[square] << pieces) & ALL
            self.deep[square] |= self.stacks[square] >> (64 - pieces)
        self.stacks[square] = ((self.stacks[square] << pieces) & ALL) | owners
        self.tops[owners & 1] |= ONE << square
        self.tops[(owners & 1) ^ 1] &= ~(ONE << square)

    # Endings

    def has_road(self, seat: int) -> bool:
        return joins_edges(self.tops[seat] & ~self.walls, self.size)

    def ending(self) -> int:
        mover = self.side ^ 1
        if self.has_road(mover):
            return WHITE_ROAD + mover
        if self.has_road(self.side):
            return WHITE_ROAD + self.side
        if (
            self.tops[0] | self.tops[1] == self.squares
            or self.stones[0] + self.capstones[0] == 0
            or self.stones[1] + self.capstones[1] == 0
        ):
            return FLAT_COUNT
        return GOING_ON

    def flats(self, seat: int) -> int:
        return count(self.tops[seat & 1] & ~(self.walls | self.caps))

    # Reading the board from Python

    def reserve(self, seat: int) -> tuple[int, int]:
        return self.stones[seat & 1], self.capstones[seat & 1]

    def cell(self, square: int) -> str:
        """A square's stack as TPS writes it, such as `"121C"`; `""` if it is empty."""
        square &= 63
        owners = []
        for depth in range(self.heights[square]):
            word = self.stacks[square] if depth < 64 else self.deep[square + (depth & ~63) - 64]
            owners.append("2" if (word >> (depth & 63)) & 1 else "1")
        top = "S" if (self.walls >> square) & 1 else "C" if (self.caps >> square) & 1 else ""
        return "".join(reversed(owners)) + top

    # Boards as values

    def square_hash(self, square: int) -> int:
        """A square's part of `hash_key`; 0 if it is empty."""
        height = self.heights[square]
        if height == 0:
            return 0
        kind = self.top_kind(square)
        hash_key = mix_bits(mix_bits(square | (kind << 6) | (height << 8)) ^ self.stacks[square])
        if height > 64:
            hash_key = mix_bits(mix_bits(hash_key ^ self.deep[square]) ^ self.deep[square + 64])
        return hash_key

    def hash_key(self) -> int:
        """64 bits that tell the positions of one game apart, the same in every process."""
        hash_key = mix_bits(self.side | (self.phase << 1))
        occupied = self.tops[0] | self.tops[1]
        while occupied:
            hash_key ^= self.square_hash(first_square(occupied))
            occupied &= occupied - 1
        return hash_key

    def same_as(self, other: "Board") -> bool:
        if self.size != other.size or self.side != other.side or self.phase != other.phase:
            return False
        if self.walls != other.walls or self.caps != other.caps:
            return False
        for seat in range(2):
            if self.stones[seat] != other.stones[seat]:
                return False
            if self.capstones[seat] != other.capstones[seat]:
                return False
        for square in range(64):
            if self.heights[square] != other.heights[square]:
                return False
            if self.stacks[square] != other.stacks[square]:
                return False
        if self.has_deep or other.has_deep:
            for word in range(128):
                if self.deep[word] != other.deep[word]:
                    return False
        return True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.same_as(other)

    def __hash__(self) -> int:
        return self.hash_key() >> 34

    def __reduce__(self) -> tuple[Any, ...]:
        # Text, so that a pickle from one form opens in the other and is checked on the way in.
        rows = [[self.cell(8 * rank + file) for file in range(self.size)] for rank in range(8)]
        reserves = [self.reserve(0), self.reserve(1)]
        return arrange, (rows[: self.size], self.side, self.phase, reserves)


def arrange(rows: list[list[str]], side: int, phase: int, reserves: list[tuple[int, int]]) -> Board:
    """A board from its cells, rank 1 first, and each seat's unplayed stones and capstones.

    Every board starts here, and nothing later checks bounds, so all that sizes an array is checked.
    """
    try:
        cells = [cell for row in rows for cell in row]
        unplayed = [int(number) for reserve in reserves for number in reserve]
        sound = (
            3 <= len(rows) <= 8
            and {len(row) for row in rows} == {len(rows)}
            and all(map(_CELL.fullmatch, cells))
            and side in (0, 1)
            and phase in (NORMAL_PLAY, SWAP, DOUBLE_SWAP)
            and [len(reserve) for reserve in reserves] == [2, 2]
            and min(unplayed) >= 0
            and sum(unplayed) + sum([len(cell.rstrip("SC")) for cell in cells]) <= MAX_PIECES
        )
    except (TypeError, ValueError):
        sound = False
    if not sound:
        raise NotationError("not a Tak board: its squares, turn or reserves are out of range")
    board = Board()
    board.size, board.side, board.phase = len(rows), side, phase
    for seat in range(2):
        board.stones[seat], board.capstones[seat] = reserves[seat]
    for index, cell in enumerate(cells):
        square = 8 * (index // board.size) + index % board.size
        board.squares |= ONE << square
        for owner in cell.rstrip("SC"):
            board._drop(square, 1 if owner == "2" else 0, 1)
        if cell.endswith("S"):
            board.walls |= ONE << square
        elif cell.endswith("C"):
            board.caps |= ONE << square
    if phase != NORMAL_PLAY and board.ending() == GOING_ON:
        black_needs = 0 if side else 2 if phase == DOUBLE_SWAP else 1
        if board.stones[0] < 1 or board.stones[1] < black_needs:
            raise NotationError("a Tak board at move 1 leaves no stone for the opening")
    return board
