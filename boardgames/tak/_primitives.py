"""What the compiled core does in C. Each function is the twin of one in `_primitives.h` or `.pxd`.

A vector holds 16-bit numbers, and its length is a multiple of 32. Sums wrap around in C. Here they
are exact until `clipped_sum` wraps them, which gives the same result.
"""

from contextlib import nullcontext
from math import exp as exp
from math import sqrt as sqrt
from operator import mul
from time import perf_counter as perf_counter
from typing import Any, TypeAlias

Vector = list[int]
Floats: TypeAlias = Any
Flags: TypeAlias = Any
Words: TypeAlias = Any

# Compiled, `with nogil:` releases the interpreter lock.
nogil = nullcontext()


def count(squares: int) -> int:
    return squares.bit_count()


def first_square(squares: int) -> int:
    """The lowest square of a set that is not empty."""
    return (squares & -squares).bit_length() - 1


def last_square(squares: int) -> int:
    """The highest square of a set that is not empty."""
    return squares.bit_length() - 1


def largest(numbers: list[int], length: int, least: int) -> int:
    """The length is a multiple of 16."""
    return max([least, *numbers[:length]])


def prefetch(entries: Words, index: int) -> None:
    """Only a hint to the processor's cache."""


def flood_edges(target: Words, source: Words, first: int, road: int, squares: int) -> None:
    """Extend eight sets of squares, from index `first`, until none grows.

    Each of the first four takes in the neighbors of its road pieces. Each of the others does too,
    and also those of all squares in the set four places before it.
    """
    for lane in range(first, first + 4):
        target[lane] = reach = _extended(source[lane], 0, road, squares)
        target[lane + 4] = _extended(source[lane + 4], reach, road, squares)


def count_placements(target: Words, roads: Words, edges: Words, empty: int, most: int) -> None:
    """For each seat and each axis, the fewest empty squares that make a road, up to `most`."""
    for lane in range(4):
        road, start, goal = roads[lane // 2], edges[2 * (lane % 2)], edges[2 * (lane % 2) + 1]
        reach, placed, target[lane] = _extended(start, 0, road, road | empty), 0, 0
        while not reach & (road | placed) & goal and target[lane] < most:
            placed = reach & empty
            reach = _extended(reach, placed, road, road | empty)
            target[lane] += 1


def _extended(reach: int, seeds: int, road: int, squares: int) -> int:
    while True:
        seeds |= reach & road
        sideways = (seeds << 1 & 0xFEFE_FEFE_FEFE_FEFE) | (seeds >> 1 & 0x7F7F_7F7F_7F7F_7F7F)
        reach |= (seeds | sideways | seeds << 8 | seeds >> 8) & squares
        if not reach & road & ~seeds:
            return reach


def new_vector(memory: list[object], length: int) -> Vector:
    """Zeros, which last as long as the list `memory` does."""
    return [0] * length


def new_words(memory: list[object], length: int) -> Words:
    return words_in(bytearray(8 * length), length)


def row_in(rows: Any, index: int, length: int) -> Vector:
    """In C, the rows lie end to end in one vector."""
    row: Vector = rows[index]
    return row


def add_difference(target: Vector, source: Vector, old: Vector, new: Vector, length: int) -> None:
    for unit in range(length):
        target[unit] = source[unit] - old[unit] + new[unit]


def clipped_sum(target: Vector, terms: list[Vector], used: int, ceiling: int, length: int) -> None:
    """The sum of the first `used` terms, clipped to the range from 0 to `ceiling`."""
    for unit, total in enumerate(map(sum, zip(*terms[:used], strict=False))):
        target[unit] = 0 if total & 0x8000 else min(total & 0x7FFF, ceiling)


def multiply(target: list[int], matrix: Vector, vector: Vector, rows: int, length: int) -> None:
    """A matrix times a vector. The number of rows is a multiple of 4."""
    for row in range(rows):
        target[row] = sum(map(mul, matrix[row * length : (row + 1) * length], vector))


def flags_in(array: Any, length: int) -> Flags:
    """A contiguous array of so many bytes, to write to for as long as the array lasts."""
    return memoryview(array).cast("B").cast("B", [length])


def floats_in(array: Any, length: int) -> Floats:
    return memoryview(array).cast("B").cast("f", [length])


def words_in(array: Any, length: int) -> Words:
    return memoryview(array).cast("B").cast("Q", [length])


def vector_in(array: Any, length: int) -> Any:
    return memoryview(array).cast("B").cast("h", [length])
