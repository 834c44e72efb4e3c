"""How near each seat is to a road, and the move that makes one. Compiled like `_board`."""

import boardgames.tak._board as core
from boardgames.tak import _codes
from boardgames.tak._board import Board
from boardgames.tak._codes import zeros

NO_MOVE = _codes.NO_MOVE
FAR = 4
_CACHE_BITS = 12
_SPREADER = 0x9E37_79B9_7F4A_7C15
_REVERSED = [int(f"{byte:08b}"[::-1], 2) for byte in range(256)]


def _ray(square: int, up: int, right: int, length: int) -> int:
    places = [(square // 8 + up * n, square % 8 + right * n) for n in range(1, length + 1)]
    return sum([1 << (8 * rank + file) for rank, file in places if 0 <= rank < 8 and 0 <= file < 8])


# For each square, direction and length up to 8, the squares that a spread would cover.
_RAYS = [
    _ray(square, up, right, length)
    for square in range(64)
    for up, right in ((1, 0), (-1, 0), (0, 1), (0, -1))
    for length in range(9)
]


def own_drops(board: Board, seat: int, square: int, drops: int) -> int:
    """The drops of a spread that leave this seat's piece on top."""
    black = _REVERSED[board.stacks[square] & 255] >> (8 - core.PIECES_CARRIED[drops])
    return drops & (black if seat else 255 ^ black)


def touched(move: int) -> int:
    """The squares that a move changes."""
    ray = _RAYS[36 * (move & 63) + 9 * ((move >> 6) & 3) + core.SQUARES_COVERED[move >> 8]]
    return (core.ONE << (move & 63)) | ray


class Survey:
    """What `Surveyor` has found out about one board, for each seat.

    Attributes:
        distance: How many more squares a road needs, whoever holds them, up to `FAR`.
        junctions: The squares that would complete a road.
        approaches: The squares that would make a junction.
        shores: For each of the four edges, the squares on it or beside a road piece joined to it.
        piles: The squares with more than one piece.
    """

    def __init__(self) -> None:
        self.piles = 0
        if not core.COMPILED:
            self.distance = zeros(2)
            self.junctions = zeros(2)
            self.approaches = zeros(2)
            self.shores = zeros(8)


class Surveyor:
    """Surveys boards of one size. A search meets the same road pieces often, so they are cached."""

    cache: list[int]

    def __init__(self, size: int) -> None:
        self.last_file = core.FILE_A << (size - 1)
        self.last_rank = core.RANK_1 << (8 * (size - 1))
        if not core.COMPILED:
            vars(self).update(cache=zeros(8 << _CACHE_BITS))

    def survey(self, board: Board, survey: Survey, piles: int, changed: int) -> None:
        """`piles` are those of an earlier board, which differs only on the `changed` squares."""
        piles &= ~changed
        while changed:
            square = core.first_square(changed)
            changed &= changed - 1
            if board.heights[square] > 1:
                piles |= core.ONE << square
        survey.piles = piles
        for seat in range(2):
            road = board.tops[seat] & ~board.walls
            entry = 8 * (((road * _SPREADER) & core.ALL) >> (64 - _CACHE_BITS))
            if self.cache[entry] != road ^ core.ALL:
                self._measure(road, board.squares, entry)
            survey.distance[seat] = self.cache[entry + 1]
            survey.junctions[seat] = self.cache[entry + 2]
            survey.approaches[seat] = self.cache[entry + 3]
            for edge in range(4):
                survey.shores[4 * seat + edge] = self.cache[entry + 4 + edge]

    def _measure(self, road: int, squares: int, entry: int) -> None:
        junctions = approaches = within_three = 0
        for axis in range(2):
            near = core.beside(core.RANK_1 if axis else core.FILE_A, road) & squares
            far = core.beside(self.last_rank if axis else self.last_file, road) & squares
            nearer = core.beside(core.grow(near), road) & squares
            farther = core.beside(core.grow(far), road) & squares
            self.cache[entry + 4 + 2 * axis], self.cache[entry + 5 + 2 * axis] = near, far
            junctions |= near & far
            approaches |= (near & farther) | (nearer & far)
            within_three |= nearer & farther
        distance = 1 if junctions else 2 if approaches else 3 if within_three else FAR
        self.cache[entry] = road ^ core.ALL
        self.cache[entry + 1] = 0 if junctions & road else distance
        self.cache[entry + 2] = junctions & ~road
        self.cache[entry + 3] = approaches & ~road

    def road_move(self, board: Board, survey: Survey, seat: int) -> int:
        """A move that would give this seat a road if it were to move, or `NO_MOVE`."""
        if board.phase != core.NORMAL_PLAY:
            return NO_MOVE
        junctions = survey.junctions[seat]
        stacks = survey.piles
        if junctions:
            gaps = junctions & ~(board.tops[0] | board.tops[1])
            if gaps:
                kind = core.FLAT if board.stones[seat] else core.CAPSTONE
                return core.first_square(gaps) | (kind << 6)
            stacks |= core.grow(junctions) & ~board.walls
        stacks &= board.tops[seat]
        while stacks:
            square = core.first_square(stacks)
            stacks &= stacks - 1
            every_piece = (1 << min(board.heights[square], board.size)) - 1
            own = core.SQUARES_COVERED[own_drops(board, seat, square, every_piece)]
            if own >= survey.distance[seat]:
                move = self._road_spread(board, survey, seat, square, own)
                if move != NO_MOVE:
                    return move
        return NO_MOVE

    def _road_spread(self, board: Board, survey: Survey, seat: int, square: int, own: int) -> int:
        road = board.tops[seat] & ~board.walls
        carry = min(board.heights[square], board.size)
        # A wall that leaves may uncover a road piece.
        origin = (core.ONE << square) & board.walls
        for direction in range(4):
            line = origin | _RAYS[36 * square + 9 * direction + carry]
            if not _might_join(survey, seat, line & ~road, own):
                continue
            reach = board.reach(square, direction)
            flattens = reach < carry and board.can_flatten(square, direction, reach)
            line = origin | _RAYS[36 * square + 9 * direction + min(carry, reach + flattens)]
            if not _might_join(survey, seat, line & ~road, own):
                continue
            for drops in range(1, 1 << carry):
                covered = core.SQUARES_COVERED[drops]
                flattening = flattens and covered == reach + 1 and core.ENDS_WITH_ONE[drops]
                if covered > reach and not flattening:
                    continue
                move = square | (direction << 6) | (drops << 8)
                if not _might_join(survey, seat, touched(move) & ~road, own):
                    continue
                after = _road_after(board, seat, move)
                may_join = _might_join(survey, seat, after & ~road, own)
                if may_join and core.joins_edges(after, board.size):
                    return move
        return NO_MOVE


def _might_join(survey: Survey, seat: int, gains: int, most: int) -> bool:
    """A quick test that every road passes which takes at most so many of these new squares."""
    if most == 1:
        return gains & survey.junctions[seat] != 0
    if gains & survey.shores[4 * seat] and gains & survey.shores[4 * seat + 1]:
        return True
    return gains & survey.shores[4 * seat + 2] != 0 and gains & survey.shores[4 * seat + 3] != 0


def _road_after(board: Board, seat: int, move: int) -> int:
    """The seat's road pieces after a spread of its own."""
    origin = square = move & 63
    drops = move >> 8
    held = core.PIECES_CARRIED[drops]
    own = own_drops(board, seat, origin, drops)
    road = board.tops[seat] & ~board.walls & ~(core.ONE << origin)
    if board.heights[origin] > held and (board.stacks[origin] >> held) & 1 == seat:
        road |= core.ONE << origin
    while drops:
        square += core.STEP[(move >> 6) & 3]
        road &= ~(core.ONE << square)
        if own & drops & -drops:
            road |= core.ONE << square
        drops &= drops - 1
    return road & ~(core.ONE << square) if (board.walls >> origin) & 1 else road
