"""A line game's board, as data."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, groupby, pairwise
from math import dist, isfinite
from typing import Any

import attrs

from boardgames.core.errors import OptionError
from boardgames.core.messages import quote, unknown

MAX_POINTS = 100
# The board's extent, in distances between its two nearest points.
_MAX_SPAN = 30
_NAME = re.compile(r"[a-z0-9_]{1,12}")

Points = tuple[str, ...]


def _is_list(value: object) -> bool:
    """Not a set, whose order differs between processes."""
    return isinstance(value, Iterable) and not isinstance(value, str | set | frozenset | Mapping)


def _as_points(points: Mapping[str, tuple[float, float]]) -> Mapping[str, tuple[float, float]]:
    if not isinstance(points, Mapping) or not 2 <= len(points) <= MAX_POINTS:
        raise OptionError(f"points must map 2 to {MAX_POINTS} names to (x, y), not {quote(points)}")
    for name, place in points.items():
        if not (isinstance(name, str) and _NAME.fullmatch(name)) or name == "pass":
            raise OptionError(
                f"a point's name is 1 to 12 small letters, digits or _, and not 'pass'; "
                f"{quote(name)} is none"
            )
        is_pair = isinstance(place, Sequence) and len(place) == 2
        if not (is_pair and all(isinstance(one, int | float) and isfinite(one) for one in place)):
            raise OptionError(f"the point {name} needs two numbers, (x, y), not {quote(place)}")
    return {name: (x, y) for name, (x, y) in points.items()}


def _as_groups(groups: Iterable[str | Iterable[str]]) -> tuple[Points, ...]:
    listed: list[Any] = list(groups) if _is_list(groups) else [None]
    if not all(isinstance(group, str) or _is_list(group) for group in listed):
        raise OptionError(
            f"paths, lines and start are lists such as ['a1 b1 c1', 'a2 b2'], not {quote(groups)}"
        )
    return tuple(tuple(one.split() if isinstance(one, str) else one) for one in listed)


def threes_on_paths(board: "Board") -> tuple[Points, ...]:
    threes = (path[first : first + 3] for path in board.paths for first in range(len(path) - 2))
    return tuple({min(three, three[::-1]): three for three in threes}.values())


@attrs.frozen(kw_only=True)
class Board:
    """The points of a line game, and the lines between them.

    A path, a line or a seat's start is a list of points, or their names in one string. An unknown
    or repeated point, or starts that overlap, raise `OptionError`.

    Attributes:
        points: Each point's name, and its `(x, y)` for drawing, with `y` going up. Their order is
            that of the moves.
        paths: The drawn lines that tokens move along, each two or more points in order.
        start: Each seat's tokens that are on the board from the beginning.
        lines: The sets of points that win. By default, any three in a row on one path.
    """

    points: Mapping[str, tuple[float, float]] = attrs.field(
        converter=_as_points, eq=lambda points: tuple(points.items())
    )
    paths: tuple[Points, ...] = attrs.field(converter=_as_groups)
    start: tuple[Points, ...] = attrs.field(default=((), ()), converter=_as_groups)
    lines: tuple[Points, ...] = attrs.field(
        default=attrs.Factory(threes_on_paths, takes_self=True), converter=_as_groups
    )

    def __attrs_post_init__(self) -> None:
        for kind, groups in ("path", self.paths), ("line", self.lines), ("start", self.start):
            for group in groups:
                self._check_group(kind, group)
        if len(self.start) != 2:
            raise OptionError(f"start needs the points of two seats, not of {len(self.start)}")
        if both := [point for point in self.start[0] if point in self.start[1]]:
            raise OptionError(f"both seats start on {both[0]}")
        if not self.lines:
            raise OptionError("nobody could win: no path has three points, and no lines are given")
        self._check_places()

    def between(self, origin: str | None, target: str | None) -> str | None:
        """The point that a jump passes over, or `None` for any other move's ends."""
        ends = {origin, target}
        return next((over for a, over, b in threes_on_paths(self) if {a, b} == ends), None)

    def _check_group(self, kind: str, group: Points) -> None:
        for point in group:
            if not isinstance(point, str) or point not in self.points:
                problem = unknown("point", point, self.points)
                raise OptionError(f"the {kind} {quote(group)} has an {problem}")
            if group.count(point) > 1:
                raise OptionError(f"the {kind} {quote(group)} has {point} twice")
        if len(group) < 2 and kind != "start":
            raise OptionError(f"the {kind} {quote(group)} needs two or more points")

    def _check_places(self) -> None:
        places = self.points
        gaps = sorted((dist(places[a], places[b]), a, b) for a, b in combinations(places, 2))
        (least, one, other), (most, _, _) = gaps[0], gaps[-1]
        if least == 0:
            raise OptionError(f"the points {one} and {other} are both at {places[one]}")
        if most > _MAX_SPAN * least:
            raise OptionError(f"the points {one} and {other} are too close together to be drawn")


def edges(board: Board) -> list[tuple[str, str]]:
    """The pairs of neighbors, each once."""
    pairs = (pair for path in board.paths for pair in pairwise(path))
    return list({frozenset(pair): pair for pair in pairs}.values())


def rows(board: Board) -> list[Points]:
    """The points by height, from the top, and each row from the left."""
    places = {point: (-round(y, 6), x) for point, (x, y) in board.points.items()}
    ordered = sorted(places, key=places.__getitem__)
    return [tuple(row) for _, row in groupby(ordered, lambda point: places[point][0])]


def grid_shape(board: Board) -> tuple[int, int] | None:
    """The rows and columns, if the points are named by file and rank and fill a rectangle."""
    lines = rows(board)
    files, xs = [name[0] for name in lines[0]], [board.points[name][0] for name in lines[0]]
    for row in lines:
        is_named = row == tuple(file + row[0][1:] for file in files) and row[0][1:].isdigit()
        if not is_named or [board.points[name][0] for name in row] != xs:
            return None
    return len(lines), len(files)


def span_of(board: Board) -> str:
    """The points in words: `a1 to c3`, or else all their names."""
    lines = rows(board)
    return f"{lines[-1][0]} to {lines[0][-1]}" if grid_shape(board) else " ".join(board.points)


def drawn_places(board: Board) -> dict[str, tuple[float, float]]:
    """The points from the top left, in units of the distance between the nearest two."""
    unit = min(dist(*pair) for pair in combinations(board.points.values(), 2))
    xs, ys = zip(*board.points.values(), strict=True)
    return {
        point: ((x - min(xs)) / unit, (max(ys) - y) / unit)
        for point, (x, y) in board.points.items()
    }
