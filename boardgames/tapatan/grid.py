"""The nine points and the lines that join them. A set of points is a number, one bit a point."""

from functools import cache

POINTS = ("a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3")
BIT = {point: 1 << index for index, point in enumerate(POINTS)}
CENTER = "b2"

ROWS = (POINTS[0:3], POINTS[3:6], POINTS[6:9])
COLUMNS = tuple(zip(*ROWS, strict=True))
DIAGONALS = (("a1", "b2", "c3"), ("a3", "b2", "c1"))
SHORT_DIAGONALS = (("b1", "a2"), ("b1", "c2"), ("b3", "a2"), ("b3", "c2"))

PATHS: dict[str, tuple[tuple[str, ...], ...]] = {
    "lines": ROWS + COLUMNS + DIAGONALS,
    "orthogonal": ROWS + COLUMNS,
    "all-diagonals": ROWS + COLUMNS + DIAGONALS + SHORT_DIAGONALS,
}


def joined(origin: str, target: str, movement: str) -> bool:
    """Whether a token can slide from one point to the other."""
    return movement == "anywhere" or any(
        {origin, target} in ({*path[:2]}, {*path[-2:]}) for path in PATHS[movement]
    )


def between(origin: str, target: str, movement: str) -> str | None:
    """The point that a jump from one point to the other passes over, if they are in line."""
    for path in PATHS[movement]:
        if len(path) == 3 and {origin, target} == {path[0], path[2]}:
            return path[1]
    return None


@cache
def winning_lines(center_required: bool, diagonal_wins: bool) -> tuple[tuple[str, ...], ...]:
    lines = ROWS + COLUMNS + (DIAGONALS if diagonal_wins else ())
    return tuple(line for line in lines if CENTER in line or not center_required)


@cache
def line_among(tokens: int, center_required: bool, diagonal_wins: bool) -> tuple[str, ...]:
    """A winning line that these tokens fill, or `()`."""
    lines = winning_lines(center_required, diagonal_wins)
    return next((line for line in lines if all(tokens & BIT[point] for point in line)), ())


@cache
def potential(own: int, other: int, center_required: bool, diagonal_wins: bool) -> int:
    """The sum of squared token counts, over the winning lines that `other` has not blocked."""
    return sum(
        sum(bool(own & BIT[point]) for point in line) ** 2
        for line in winning_lines(center_required, diagonal_wins)
        if not any(other & BIT[point] for point in line)
    )
