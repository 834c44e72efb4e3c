"""How near each seat is to a road, and the move that makes one. Compiled like `_board`."""

import boardgames.tak._board as core
import boardgames.tak._primitives as primitives
import boardgames.tak.engine._spreads as spreads
from boardgames.tak._board import Board
from boardgames.tak._codes import NO_MOVE, zeros
from boardgames.tak._primitives import Words

FAR = 4


def _edges(size: int) -> list[int]:
    last, rank = max(size - 1, 0), (1 << size) - 1
    file = core.FILE_A >> 8 * (7 - last)
    return 2 * [file, file << last, rank, rank << 8 * last, 0, 0, 0, 0]


# For each size, the `edge_reach` from which a flood starts.
EDGES = [_edges(size) for size in range(9)]


class RoadInfo:
    """Each seat's road connectivity on one board.

    Attributes:
        pieces: The squares with its flat or capstone on top.
        distance: How many more squares a road needs, whoever holds them, up to `FAR`.
        winning_squares: The squares that would complete a road.
        threat_squares: The squares that would leave a road at most one square short.
        near_squares: Those, and the middle squares of the roads that are three short.
        edge_reach: For each edge, the squares on it or beside a road piece joined to it. Then, for
            each edge, those that one more piece could add.
        tall_stacks: The squares with more than one piece.
    """

    def __init__(self) -> None:
        self.tall_stacks = 0
        if not core.COMPILED:
            self.pieces = zeros(2)
            self.distance = zeros(2)
            self.winning_squares = zeros(2)
            self.threat_squares = zeros(2)
            self.near_squares = zeros(2)
            self.edge_reach = zeros(16)

    def set_up(self, board: Board) -> None:
        self._find_tall_stacks(board, 0, board.squares)
        for seat in range(2):
            self._measure(board, seat, EDGES[board.size])

    def update(self, board: Board, before: "RoadInfo", changed: int) -> None:
        """From the info of a board that has the same tall stacks, except on `changed`."""
        self._find_tall_stacks(board, before.tall_stacks & ~changed, changed)
        for seat in range(2):
            road = board.tops[seat] & ~board.walls
            if road == before.pieces[seat]:
                self._copy_seat(before, seat)
            elif before.pieces[seat] & ~road:
                self._measure(board, seat, EDGES[board.size])
            else:
                self._measure(board, seat, before.edge_reach)

    def _find_tall_stacks(self, board: Board, known: int, changed: int) -> None:
        while changed:
            square = core.first_square(changed)
            changed &= changed - 1
            known |= (core.ONE if board.heights[square] > 1 else 0) << square
        self.tall_stacks = known

    def _measure(self, board: Board, seat: int, start: Words) -> None:
        road = board.tops[seat] & ~board.walls
        primitives.flood_edges(self.edge_reach, start, 8 * seat, road, board.squares)
        winning_squares = threat_squares = near_squares = 0
        for axis in range(2):
            edge = 8 * seat + 2 * axis
            winning_squares |= self.edge_reach[edge] & self.edge_reach[edge + 1]
            threat_squares |= self.edge_reach[edge] & self.edge_reach[edge + 5]
            threat_squares |= self.edge_reach[edge + 4] & self.edge_reach[edge + 1]
            near_squares |= self.edge_reach[edge + 4] & self.edge_reach[edge + 5]
        # Each of these sets lies within the next, so their number gives the distance.
        distance = FAR - (near_squares != 0) - (threat_squares != 0) - (winning_squares != 0)
        self.distance[seat] = distance - (winning_squares & road != 0)
        self.pieces[seat] = road
        self.winning_squares[seat] = winning_squares
        self.threat_squares[seat] = threat_squares
        self.near_squares[seat] = near_squares

    def _copy_seat(self, other: "RoadInfo", seat: int) -> None:
        self.pieces[seat] = other.pieces[seat]
        self.distance[seat] = other.distance[seat]
        self.winning_squares[seat] = other.winning_squares[seat]
        self.threat_squares[seat] = other.threat_squares[seat]
        self.near_squares[seat] = other.near_squares[seat]
        for edge in range(8):
            self.edge_reach[8 * seat + edge] = other.edge_reach[8 * seat + edge]


def find_road(board: Board, info: RoadInfo, seat: int) -> int:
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
        own = core.SQUARES_COVERED[spreads.own_drops(board, seat, square, every_piece)]
        if own >= info.distance[seat]:
            move = _road_spread(board, info, seat, square, own)
            if move != NO_MOVE:
                return move
    return NO_MOVE


def _road_spread(board: Board, info: RoadInfo, seat: int, square: int, own: int) -> int:
    """Carrying less helps only to leave the seat's piece on top, or to flatten a wall beside it."""
    carry, directions = min(board.heights[square], board.size), 0
    # A wall that leaves may uncover a road piece.
    origin, free = (core.ONE << square) & board.walls, ~info.pieces[seat]
    # Most directions fail a cheaper test: to cover one of some squares, or two of some others.
    one_of = info.near_squares[seat] if own == 3 else info.winning_squares[seat]
    one_of = free & (board.squares if own >= FAR else one_of)
    two_of = free & (info.threat_squares[seat] if own == 2 else 0)
    for direction in range(4):
        line = origin | spreads.ray(square, direction, carry)
        directions |= ((line & one_of) | (line & two_of & ((line & two_of) - 1)) != 0) << direction
    while directions:
        direction = core.first_square(directions)
        directions &= directions - 1
        line = spreads.open_ray(board, square, direction, carry)
        if not _might_join(info, seat, (origin | line) & free, own):
            continue
        beneath = ((board.stacks[square] >> 1) & 255) ^ (0 if seat else 255)
        fewer = core.PIECES_CARRIED[beneath & ((1 << min(board.heights[square] - 1, carry)) - 1)]
        reach, flattens = core.count(line & ~board.walls), line & board.walls != 0
        start = square | (direction << 6)
        if reach == 0:
            if _makes_road(board, info, seat, start | 256, reach, flattens):
                return start | 256
            continue
        move = _road_carrying(board, info, seat, start, carry, reach, flattens)
        if move == NO_MOVE and 0 < fewer < carry:
            move = _road_carrying(board, info, seat, start, fewer, reach, flattens)
        if move != NO_MOVE:
            return move
    return NO_MOVE


def _road_carrying(
    board: Board, info: RoadInfo, seat: int, start: int, held: int, reach: int, flattens: bool
) -> int:
    """For each length, only the spreads that leave the most of the seat's pieces on top matter."""
    own = spreads.own_drops(board, seat, start & 63, (1 << held) - 1)
    some = others = ((1 << held) - 1) ^ own
    while some:
        move = start | ((own | some) << 8)
        if _makes_road(board, info, seat, move, reach, flattens):
            return move
        some = (some - 1) & others
    # A capstone that flattens drops alone, so the piece beneath it ends on top, whoever owns it.
    second = others & ((1 << held) >> 2) if flattens else 0
    while own:
        move = start | (own << 8)
        if _makes_road(board, info, seat, move, reach, flattens):
            return move
        if second and _makes_road(board, info, seat, move | (second << 8), reach, flattens):
            return move | (second << 8)
        own &= own - 1
    return NO_MOVE


def _makes_road(
    board: Board, info: RoadInfo, seat: int, move: int, reach: int, flattens: bool
) -> bool:
    """Whether a spread is legal, given its stack's reach, and completes a road."""
    drops = move >> 8
    covered = core.SQUARES_COVERED[drops]
    if covered > reach + (flattens & core.ENDS_WITH_ONE[drops]):
        return False
    most = core.SQUARES_COVERED[spreads.own_drops(board, seat, move & 63, drops)]
    if not _might_join(info, seat, spreads.touched(move) & ~info.pieces[seat], most):
        return False
    after = spreads.road_after(board, seat, move)
    if not _might_join(info, seat, after & ~info.pieces[seat], most):
        return False
    return core.joins_edges(after, board.size)


def _might_join(info: RoadInfo, seat: int, gains: int, most: int) -> bool:
    """A necessary condition for a road that uses at most `most` of the squares `gains`.

    It has no branches, since the processor could not predict them.
    """
    edge, threats = 8 * seat, gains & info.threat_squares[seat]
    across = (gains & info.edge_reach[edge] != 0) & (gains & info.edge_reach[edge + 1] != 0)
    upward = (gains & info.edge_reach[edge + 2] != 0) & (gains & info.edge_reach[edge + 3] != 0)
    most = min(most, core.count(gains))
    suffice = (most >= 2) & (threats & (threats - 1) != 0)
    suffice |= ((most >= 3) & (gains & info.near_squares[seat] != 0)) | (most >= FAR)
    return (gains & info.winning_squares[seat] != 0) | (suffice & (across | upward))


def needed_by(board: Board, info: RoadInfo, seat: int, threat: int) -> int:
    """The squares of a road that this move makes. Covering any others cannot stop it."""
    road = (
        spreads.road_after(board, seat, threat)
        if threat > 255
        else info.pieces[seat] | spreads.touched(threat)
    )
    last = board.size - 1
    across = core.flood(core.FILE_A, road) & core.flood(core.FILE_A << last, road)
    if across:
        return _without_dead_ends(across, core.FILE_A | (core.FILE_A << last))
    upward = core.flood(core.RANK_1, road) & core.flood(core.RANK_1 << (8 * last), road)
    return _without_dead_ends(upward, core.RANK_1 | (core.RANK_1 << (8 * last)))


def _without_dead_ends(road: int, edges: int) -> int:
    """Between its edges, each square of a road has two neighbors in it."""
    for _ in range(2):
        left, right = (road & ~core.FILE_H) << 1, (road & ~core.FILE_A) >> 1
        below, above = road << 8, road >> 8
        road &= edges | (left & right) | (below & above) | ((left | right) & (below | above))
    return road
