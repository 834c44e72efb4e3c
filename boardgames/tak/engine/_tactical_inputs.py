"""The network's tactical features: what threatens a stack, and what it threatens.

Compiled like `_board`. A move changes these on squares that it does not touch, so they are found
afresh for each evaluation. They mean the same on every square, so few games are needed to learn
them. Networks store the weights in this order, so it must not change.
"""

from itertools import product
from math import prod

import boardgames.tak._board as core
import boardgames.tak._primitives as primitives
import boardgames.tak.engine._roads as roads
import boardgames.tak.engine._spreads as spreads
from boardgames.tak._board import Board
from boardgames.tak._codes import zeros
from boardgames.tak.engine._roads import RoadInfo

# For each family: how many values each field of a feature has, and the sets of fields that have an
# input for each combination. An input for all fields together would mostly learn noise.
_FAMILIES = [
    (
        {"kind": 3, "friends": 4, "captives": 4, "attack": 5, "guard": 2},
        [
            "kind attack friends",
            "kind attack captives",
            "kind attack guard",
            "kind friends captives guard",
        ],
    ),
    (
        {"kind": 3, "friends": 4, "gain": 8, "urgency": 3, "hits_stack": 2},
        ["gain urgency", "kind friends gain", "kind urgency hits_stack"],
    ),
    (
        {"kind": 2, "their_flats": 4, "own_flats": 4, "others": 16},
        ["kind their_flats own_flats", "kind others"],
    ),
    (
        {"kind": 3, "first": 2, "friends": 5, "captives": 5},
        ["kind first", "kind friends", "kind captives"],
    ),
    ({"distance": 4, "empty": 8, "their_flats": 8}, ["distance empty", "distance their_flats"]),
    (
        {"distance": 4, "their_flats": 4, "blockers": 4, "gain": 12},
        ["distance their_flats blockers", "gain"],
    ),
    ({"nearer": 8, "farther": 8, "theirs": 8}, ["nearer farther", "nearer theirs"]),
]
# The first number of each family, for one seat.
_SAFETY = 0
_REACH = _SAFETY + 3 * 4 * 4 * 5 * 2
_BLOCKER = _REACH + 3 * 4 * 8 * 3 * 2
_BURIED = _BLOCKER + 2 * 4 * 4 * 16
_NEAR_ROADS = _BURIED + 3 * 2 * 5 * 5
_ROAD_THREATS = _NEAR_ROADS + 4 * 8 * 8
_PLACEMENTS = _ROAD_THREATS + 4 * 4 * 4 * 12
TACTICAL_FEATURES = 2 * (_PLACEMENTS + 8 * 8 * 8)
MAX_TACTICAL_FEATURES = 4 * 64 + 6

# The other features tell this many pieces of a stack.
_KNOWN_PIECES = 7
_BURIED_PIECES = 6
_NEIGHBORS = [
    (core.grow(core.ONE << square) & core.ALL) ^ (core.ONE << square) for square in range(64)
]


def _factorized() -> list[list[int]]:
    """For each feature of one seat, the inputs that it activates."""
    table, first = [], 0
    for fields, combinations in _FAMILIES:
        features, columns = list(product(*map(range, fields.values()))), []
        for names in map(str.split, combinations):
            column = [0] * len(features)
            for name in names:
                place, values = list(fields).index(name), fields[name]
                column = [n * values + one[place] for n, one in zip(column, features, strict=True)]
            columns.append([first + n for n in column])
            first += prod([fields[name] for name in names])
        table += [list(row) for row in zip(*columns, strict=True)]
    return table


class TacticalFeatures:
    """Those of one board at a time. A feature is twice its number for one seat, plus the seat."""

    def __init__(self) -> None:
        self.length = 0
        if not core.COMPILED:
            self.features = zeros(MAX_TACTICAL_FEATURES)
            self.placements = zeros(4)

    def find(self, board: Board, info: RoadInfo) -> None:
        self.length = 0
        empty, most = board.squares & ~(board.tops[0] | board.tops[1]), min(board.size + 1, 8)
        edges = roads.EDGES[board.size]
        primitives.count_placements(self.placements, info.pieces, edges, empty, most)
        for seat in range(2):
            self._add_placements(seat)
            self._add_roads(board, info, seat, self._add_stacks(board, info, seat))
        blockers = board.walls | board.caps
        while blockers:
            self._add_blocker(board, info, core.first_square(blockers))
            blockers &= blockers - 1

    def _add(self, seat: int, number: int) -> None:
        self.features[self.length] = 2 * number + seat
        self.length += 1

    def _add_placements(self, seat: int) -> None:
        """How many placements alone would make a road, on each axis, counted from one."""
        across, upward = self.placements[2 * seat], self.placements[2 * seat + 1]
        theirs = min(self.placements[2 - 2 * seat], self.placements[3 - 2 * seat])
        number = 8 * (min(across, upward) - 1) + max(across, upward) - 1
        self._add(seat, _PLACEMENTS + 8 * number + theirs - 1)

    def _add_stacks(self, board: Board, info: RoadInfo, seat: int) -> int:
        """Return the most that a spread of one of them gains."""
        stacks, best_gain = board.tops[seat] & info.tall_stacks, 0
        while stacks:
            square = core.first_square(stacks)
            stacks &= stacks - 1
            carry = min(board.heights[square], board.size)
            own = _own_pieces(board.stacks[square], seat, carry)
            shape = 4 * board.top_kind(square) + min(own - 1, 3)
            number = 10 * (4 * shape + min(carry - own, 3)) + _exposure(board, seat, square)
            self._add(seat, _SAFETY + number)
            gain = self._add_reach(board, info, seat, square, carry, own, shape)
            best_gain = max(best_gain, gain)
            if board.heights[square] > _KNOWN_PIECES:
                self._add_buried(board, seat, square)
        return best_gain

    def _add_reach(
        self, board: Board, info: RoadInfo, seat: int, square: int, carry: int, own: int, shape: int
    ) -> int:
        """Return the gain: that of a spread which put a piece of the seat on top of each square."""
        theirs, gain, reached = board.tops[seat ^ 1], 0, 0
        flats = ~(board.walls | board.caps)
        for direction in range(4):
            line = spreads.open_ray(board, square, direction, carry)
            reached |= line
            line &= spreads.ray(square, direction, own)
            gained = core.count(line & ~info.pieces[seat]) + core.count(line & theirs & flats)
            gain = max(gain, gained)
        reached &= ~board.tops[seat]
        urgency = (reached & info.near_squares[seat] != 0) + (
            reached & info.threat_squares[seat] != 0
        )
        number = 6 * (8 * shape + min(gain, 7)) + 2 * urgency + (reached & info.tall_stacks != 0)
        self._add(seat, _REACH + number)
        return gain

    def _add_buried(self, board: Board, seat: int, square: int) -> None:
        owners = board.stacks[square] >> _KNOWN_PIECES
        pieces = min(board.heights[square] - _KNOWN_PIECES, _BURIED_PIECES)
        own = _own_pieces(owners, seat, pieces)
        number = 2 * board.top_kind(square) + (owners & 1 == seat)
        self._add(seat, _BURIED + 25 * number + 5 * min(own, 4) + min(pieces - own, 4))

    def _add_blocker(self, board: Board, info: RoadInfo, square: int) -> None:
        seat, flats = board.stacks[square] & 1, ~(board.walls | board.caps)
        theirs = _NEIGHBORS[square] & board.tops[seat ^ 1]
        own_flats = _NEIGHBORS[square] & board.tops[seat] & flats
        number = 4 * (board.top_kind(square) - 1) + min(core.count(theirs & flats), 3)
        number = 4 * number + min(core.count(own_flats), 3)
        others = 8 * (theirs & flats & info.tall_stacks != 0) + 4 * (
            own_flats & info.tall_stacks != 0
        )
        others += 2 * (theirs & board.walls != 0) + (theirs & board.caps != 0)
        self._add(seat, _BLOCKER + 16 * number + others)

    def _add_roads(self, board: Board, info: RoadInfo, seat: int, best_gain: int) -> None:
        """What stands on the squares of the seat's shortest roads."""
        near, threats = info.near_squares[seat], info.threat_squares[seat]
        blockers, distance = board.walls | board.caps, info.distance[seat] - 1
        their_flats = board.tops[seat ^ 1] & ~blockers
        number = 8 * distance + min(core.count(near & ~(board.tops[0] | board.tops[1])), 7)
        self._add(seat, _NEAR_ROADS + 8 * number + min(core.count(near & their_flats), 7))
        number = 4 * distance + min(core.count(threats & their_flats), 3)
        number = 4 * number + min(core.count(threats & blockers & ~info.pieces[seat]), 3)
        self._add(seat, _ROAD_THREATS + 12 * number + min(best_gain, 11))


def _own_pieces(owners: int, seat: int, pieces: int) -> int:
    """How many of the first few belong to the seat."""
    return core.SQUARES_COVERED[(owners ^ (0 if seat else 255)) & ((1 << pieces) - 1)]


def _exposure(board: Board, seat: int, square: int) -> int:
    """The strongest attack from beside a stack, and whether a wall or capstone guards it."""
    theirs = _NEIGHBORS[square] & board.tops[seat ^ 1]
    own = _NEIGHBORS[square] & board.tops[seat]
    attack = (theirs != 0) + (core.count(theirs) > core.count(own))
    attack = max(attack, 3 * (theirs & board.walls != 0), 4 * (theirs & board.caps != 0))
    return 2 * attack + (own & (board.walls | board.caps) != 0)


TACTICAL_INPUTS = _factorized()
