"""Lookup tables for one board and its options.

A seat's tokens are a number, with one bit a point. Those that have left the game for good are
further bits above the board's, so that counting bits tells whether any is left to place.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from boardgames.core.errors import NotationError
from boardgames.core.messages import quote
from boardgames.core.protocol import normalize
from boardgames.tapatan.board import Board, Points, edges, span_of, threes_on_paths
from boardgames.tapatan.moves import PASS, TapatanMove, shared_move

POSITIONS_KEPT = 1 << 16
# A move, the point that must be empty, and the points of which one must be occupied.
_Route = tuple[TapatanMove, int, int]


class Tables:
    """`barred_opening` are the points on which the very first token may not go."""

    def __init__(
        self,
        board: Board,
        tokens: int,
        jump: bool,
        may_pass: bool,
        slides_anywhere: bool = False,
        barred_opening: Points = (),
    ) -> None:
        self.board, self._tokens, self._may_pass = board, tokens, may_pass
        self.bit = {point: 1 << index for index, point in enumerate(board.points)}
        self.everywhere = self.mask(tuple(board.points))
        self.key_shift = len(board.points) + tokens + 1
        self.barred = self.mask(barred_opening)
        self._lines = [
            [(self.mask(line), line) for line in board.lines if not {*line} <= {*start}]
            for start in board.start
        ]
        self._edges, threes = edges(board), threes_on_paths(board)
        self.jumps = [(*ends, over) for a, over, b in threes for ends in ((a, b), (b, a))]
        self._routes = [
            (bit, [*self._routes_from(point, jump, slides_anywhere)])
            for point, bit in self.bit.items()
        ]
        self.moves = lru_cache(POSITIONS_KEPT)(self._moves)
        self.line = lru_cache(POSITIONS_KEPT)(self._line)
        self.share = lru_cache(POSITIONS_KEPT)(self._share)

    def mask(self, points: Points) -> int:
        return sum(self.bit[point] for point in points)

    def _routes_from(self, origin: str, jump: bool, anywhere: bool) -> Iterator[_Route]:
        neighbors = {one for edge in self._edges if origin in edge for one in edge}
        jumps = [(end, middle) for start, end, middle in self.jumps if jump and start == origin]
        for target, bit in self.bit.items():
            over = sum(self.bit[middle] for end, middle in jumps if end == target)
            slides = origin != target and (anywhere or target in neighbors)
            if slides or over:
                yield shared_move(origin, target), bit, self.bit[origin] if slides else over

    def _line(self, tokens: int, seat: int) -> Points:
        """A winning line that a seat's tokens fill, or `()`."""
        for mask, line in self._lines[seat]:
            if tokens & mask == mask:
                return line
        return ()

    def _moves(self, own: int, other: int, seat: int) -> tuple[TapatanMove, ...]:
        if self.line(other, 1 - seat) or self.line(own, seat):
            return ()
        return self.moves_ignoring_lines(own, other) or (PASS,) * self._may_pass

    def moves_ignoring_lines(self, own: int, other: int) -> tuple[TapatanMove, ...]:
        occupied = own | other
        if own.bit_count() < self._tokens:
            barred = occupied or self.barred
            return tuple([shared_move(None, p) for p, bit in self.bit.items() if not barred & bit])
        return tuple(
            [
                move
                for origin, routes in self._routes
                if own & origin
                for move, target, needed in routes
                if not occupied & target and occupied & needed
            ]
        )

    def _share(self, own: int, other: int, seat: int) -> float:
        """By how much the mover's share of the win seems to be above a half."""
        lead = self._potential(own, other, seat) - self._potential(other, own, 1 - seat)
        return max(-0.49, min(lead / max(50, 6 * len(self.board.lines)), 0.49))

    def _potential(self, own: int, other: int, seat: int) -> int:
        """The sum of squared token counts, over the winning lines that `other` has not blocked."""
        lines = self._lines[seat]
        return sum([(own & mask).bit_count() ** 2 for mask, _ in lines if not other & mask])

    @cached_property
    def _spellings(self) -> dict[str, TapatanMove]:
        """The hyphen may be left out, unless the result is a point or has two meanings."""
        slides = [shared_move(origin, target) for origin in self.bit for target in self.bit]
        joined: dict[str, list[TapatanMove]] = {}
        for move in slides:
            joined.setdefault(f"{move.origin}{move.target}", []).append(move)
        moves = [*slides, *(shared_move(None, point) for point in self.bit), PASS]
        short = {text: found[0] for text, found in joined.items() if len(found) == 1}
        return short | {str(move): move for move in moves}

    def read_move(self, notation: str) -> TapatanMove:
        if move := self._spellings.get(normalize(notation).replace("\u2013", "-")):
            return move
        placement, slide = examples(self.board)
        raise NotationError(
            f"cannot read {quote(notation)} as a move, such as {placement} or {slide}; "
            f"the points are {span_of(self.board)}"
        )


def examples(board: Board) -> tuple[TapatanMove, TapatanMove]:
    """A placement and a slide."""
    origin, target, *_ = board.paths[0] if board.paths else board.points
    return shared_move(None, target), shared_move(origin, target)


# Equal games share their tables.
tables_for = lru_cache(maxsize=64)(Tables)
