"""A line game's symmetries: the automorphisms of its board, however that is drawn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count, islice, permutations

from boardgames.analysis.symmetry import Symmetry
from boardgames.tapatan.board import edges
from boardgames.tapatan.game import LineGame
from boardgames.tapatan.moves import TapatanMove, shared_move
from boardgames.tapatan.state import TapatanState
from boardgames.tapatan.tables import POSITIONS_KEPT, Tables

# As many as a cube has. Past either limit, points are held in place, which leaves a subgroup.
_MAX_SYMMETRIES = 48
_MAX_STEPS = 5_000

Image = Mapping[str, str]


def symmetries(game: LineGame) -> list[Symmetry]:
    return list(_symmetries(game._line_tables))


@lru_cache(maxsize=64)
def _symmetries(tables: Tables) -> tuple[Symmetry, ...]:
    search = _Automorphisms(tables)
    images = next(filter(None, map(search.holding, count())))
    return tuple(_symmetry(tables, image) for image in images)


class _Automorphisms:
    """Backtracking over the points, pruned by how each two are related."""

    def __init__(self, tables: Tables) -> None:
        self._tables, board = tables, tables.board
        self._steps = 0
        self._related: dict[str, dict[str, str]] = {one: defaultdict(str) for one in board.points}
        lines = list(map(tuple, set(map(frozenset, board.lines))))
        for kind, groups in ("edge", edges(board)), ("line", lines):
            for one, other in (pair for group in groups for pair in permutations(group, 2)):
                self._related[one][other] += kind
        self._roles = {
            point: (
                sorted(self._related[point].values()),
                [point in start for start in board.start],
                bool(tables.barred & bit),
            )
            for point, bit in tables.bit.items()
        }
        self._plain = self._structure({point: point for point in board.points})

    def holding(self, fixed: int) -> list[Image]:
        """All that leave the first points in place, the identity first; none past a limit."""
        self._steps = 0
        start = {point: point for point in islice(self._roles, fixed)}
        found = list(islice(self._completions(start), _MAX_SYMMETRIES + 1))
        return found if len(found) <= _MAX_SYMMETRIES and self._steps <= _MAX_STEPS else []

    def _completions(self, image: Image) -> Iterator[Image]:
        self._steps += 1
        point = next(islice(self._roles, len(image), None), None)
        if point is None:
            if self._structure(image) == self._plain:
                yield image
            return
        taken, related = set(image.values()), self._related
        for target, role in self._roles.items():
            is_open = target not in taken and role == self._roles[point]
            if not is_open or self._steps > _MAX_STEPS:
                continue
            if all(related[point][one] == related[target][image[one]] for one in image):
                yield from self._completions({**image, point: target})

    def _structure(self, image: Image) -> object:
        """What pairs of points do not tell: whole lines, and jumps."""
        lines = {frozenset(map(image.get, line)) for line in self._tables.board.lines}
        return lines, {tuple(map(image.get, jump)) for jump in self._tables.jumps}


def _symmetry(tables: Tables, image: Image) -> Symmetry:
    bits = [(bit, tables.bit[image[point]]) for point, bit in tables.bit.items()]

    @lru_cache(POSITIONS_KEPT)
    def tokens(held: int) -> int:
        return held & ~tables.everywhere | sum([new for old, new in bits if held & old])

    def state(one: TapatanState) -> TapatanState:
        own, other = tokens(one._own), tokens(one._other)
        return type(one)(one.game, one.player, own, other, one._earlier, one._status)

    def move(one: TapatanMove) -> TapatanMove:
        return shared_move(one.origin and image[one.origin], one.target and image[one.target])

    moved = [f"{point} moved to {target}" for point, target in image.items() if point != target]
    return Symmetry(
        f"that has {', '.join(moved[:3])}{' and so on' * (len(moved) > 3)}"
        if moved
        else "unchanged",
        state,
        move,
    )
