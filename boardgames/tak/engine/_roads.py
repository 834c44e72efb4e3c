"""How near each seat is to a road, and the move that makes one. Compiled like `_board`."""

import boardgames.tak._board as core
from boardgames.tak import _codes
from boardgames.tak._board import Board
from boardgames.tak._codes import zeros

NO_MOVE = _codes.NO_MOVE
FAR = 4
_CACHE_BITS = 12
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


class RoadInfo:
    """Each seat's road connectivity on one board.

    Attributes:
        distance: How many more squares a road needs, whoever holds them, up to `FAR`.
        winning_squares: The squares that would complete a road.
        threat_squares: The squares that would leave a road one square short.
        edge_reach: For each edge, the squares on it or beside a road piece joined to it.
        tall_stacks: The squares with more than one piece.
    """

    def __init__(self) -> None:
        self.tall_stacks = 0
        if not core.COMPILED:
            self.distance = zeros(2)
            self.winning_squares = zeros(2)
            self.threat_squares = zeros(2)
            self.edge_reach = zeros(8)


class RoadCache:
    """Computes `RoadInfo` for boards of one size, cached by the bitboard of road pieces."""

    cache: list[int]

    def __init__(self, size: int) -> None:
        self.last_file = core.FILE_A << (size - 1)
        self.last_rank = core.RANK_1 << (8 * (size - 1))
        if not core.COMPILED:
            vars(self).update(cache=zeros(8 << _CACHE_BITS))

    def analyze(self, board: Board, info: RoadInfo, tall_stacks: int, changed: int) -> None:
        """`tall_stacks` is from an earlier board, which differs only on the `changed` squares."""
        tall_stacks &= ~changed
        while changed:
            square = core.first_square(changed)
            changed &= changed - 1
            if board.heights[square] > 1:
                tall_stacks |= core.ONE << square
        info.tall_stacks = tall_stacks
        for seat in range(2):
            road = board.tops[seat] & ~board.walls
            entry = 8 * (((road * core.FIBONACCI_HASH) & core.ALL) >> (64 - _CACHE_BITS))
            if self.cache[entry] != road ^ core.ALL:
                self._measure(road, board.squares, entry)
            info.distance[seat] = self.cache[entry + 1]
            info.winning_squares[seat] = self.cache[entry + 2]
            info.threat_squares[seat] = self.cache[entry + 3]
            for edge in range(4):
                info.edge_reach[4 * seat + edge] = self.cache[entry + 4 + edge]

    def _measure(self, road: int, squares: int, entry: int) -> None:
        winning_squares = threat_squares = within_three = 0
        for axis in range(2):
            near = core.beside(core.RANK_1 if axis else core.FILE_A, road) & squares
            far = core.beside(self.last_rank if axis else self.last_file, road) & squares
            nearer = core.beside(core.grow(near), road) & squares
            farther = core.beside(core.grow(far), road) & squares
            self.cache[entry + 4 + 2 * axis], self.cache[entry + 5 + 2 * axis] = near, far
            winning_squares |= near & far
            threat_squares |= (near & farther) | (nearer & far)
            within_three |= nearer & farther
        distance = 1 if winning_squares else 2 if threat_squares else 3 if within_three else FAR
        self.cache[entry] = road ^ core.ALL
        self.cache[entry + 1] = 0 if winning_squares & road else distance
        self.cache[entry + 2] = winning_squares & ~road
        self.cache[entry + 3] = threat_squares & ~road

    def road_move(self, board: Board, info: RoadInfo, seat: int) -> int:
        """A move that would give this seat a road if it were to move, or `NO_MOVE`."""
        if board.phase != core.NORMAL_PLAY:
            return NO_MOVE
        winning_squares = info.winning_squares[seat]
        stacks = info.tall_stacks
        if winning_squares:
            gaps = winning_squares & ~(board.tops[0] | board.tops[1])
            if gaps:
                kind = core.FLAT if board.stones[seat] else core.CAPSTONE
                return core.first_square(gaps) | (kind << 6)
            stacks |= core.grow(winning_squares) & ~board.walls
        stacks &= board.tops[seat]
        while stacks:
            square = core.first_square(stacks)
            stacks &= stacks - 1
            every_piece = (1 << min(board.heights[square], board.size)) - 1
            own = core.SQUARES_COVERED[own_drops(board, seat, square, every_piece)]
            if own >= info.distance[seat]:
                move = self._road_spread(board, info, seat, square, own)
                if move != NO_MOVE:
                    return move
        return NO_MOVE

    def _road_spread(self, board: Board, info: RoadInfo, seat: int, square: int, own: int) -> int:
        road = board.tops[seat] & ~board.walls
        carry = min(board.heights[square], board.size)
        # A wall that leaves may uncover a road piece.
        origin = (core.ONE << square) & board.walls
        for direction in range(4):
            line = origin | _RAYS[36 * square + 9 * direction + carry]
            if not _might_join(info, seat, line & ~road, own):
                continue
            reach = board.reach(square, direction)
            flattens = reach < carry and board.can_flatten(square, direction, reach)
            line = origin | _RAYS[36 * square + 9 * direction + min(carry, reach + flattens)]
            if not _might_join(info, seat, line & ~road, own):
                continue
            for drops in range(1, 1 << carry):
                covered = core.SQUARES_COVERED[drops]
                flattening = flattens and covered == reach + 1 and core.ENDS_WITH_ONE[drops]
                if covered > reach and not flattening:
                    continue
                move = square | (direction << 6) | (drops << 8)
                most = core.SQUARES_COVERED[own_drops(board, seat, square, drops)]
                if not _might_join(info, seat, touched(move) & ~road, most):
                    continue
                after = _road_after(board, seat, move)
                may_join = _might_join(info, seat, after & ~road, own)
                if may_join and core.joins_edges(after, board.size):
                    return move
        return NO_MOVE


def _might_join(info: RoadInfo, seat: int, gains: int, most: int) -> bool:
    """A fast necessary condition for a road that uses at most `most` of the squares `gains`."""
    if gains & info.winning_squares[seat]:
        return True
    most = min(most, core.count(gains))
    if most <= 2:
        return most == 2 and core.count(gains & info.threat_squares[seat]) >= 2
    if most < info.distance[seat]:
        return False
    if gains & info.edge_reach[4 * seat] and gains & info.edge_reach[4 * seat + 1]:
        return True
    return gains & info.edge_reach[4 * seat + 2] != 0 and gains & info.edge_reach[4 * seat + 3] != 0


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
