"""One frame of the search stack. Compiled like `_board`."""

import boardgames.tak._board as core
import boardgames.tak.engine._inputs as inputs
import boardgames.tak.engine._roads as roads
import boardgames.tak.engine._spreads as spreads
from boardgames.tak._board import Board
from boardgames.tak._codes import NO_MOVE, zeros
from boardgames.tak._movegen import MAX_MOVES, MoveList
from boardgames.tak.engine._network import Accumulator
from boardgames.tak.engine._roads import RoadInfo

MAX_PLIES = 64
# Move scores are compared so many at a time.
SCORE_BLOCK = 16
# After how many nodes a search checks whether to stop.
POLL_EVERY = 128 if core.COMPILED else 1
WON, DRAWN, LOST, OPEN = 1, 0, -1, 2
# What the turn changes in `Board.hash_key`.
_OTHER_SIDE = core.mix_bits(0) ^ core.mix_bits(1)


class Node:
    """The board and search state at one ply. Nodes form a linked list that every line reuses.

    Attributes:
        move: The move that led here.
        key: Tells positions apart.
        reversible_plies: The plies since the last placement or flattening.
        threat: A move with which the other seat could make a road, once `find_threat` has run.
        is_safe: Whether that has run and found none.
        lacks_road: Whether it follows from the parent that the mover has no road in one.
        is_cached: Whether `estimate` and `threat` came from the evaluation cache, while `info`
            and `acc` are out of date.
        is_evaluated: Whether `static` holds the static evaluation, which is `estimate` corrected.
        rating: Of the move being searched: its history, less its prior's gap to `top_prior`.
        line: The best moves from here.
    """

    def __init__(self, half_komi: int, parent: "Node | None" = None) -> None:
        self.half_komi = half_komi
        self.ply: int = parent.ply + 1 if parent else 0
        self.board = Board()
        self.info = RoadInfo()
        self.acc = Accumulator()
        # Not the parent itself, so that the nodes form no cycle and are freed at once.
        self.parent_board = parent.board if parent else self.board
        self.parent_info = parent.info if parent else self.info
        self.parent_acc = parent.acc if parent else self.acc
        self.codes = MoveList()
        self.child: Node = None  # type: ignore[assignment]
        self.move = self.threat = self.killer = self.earlier_move = NO_MOVE
        self.key = self.reversible_plies = self.line_length = 0
        self.estimate = self.static = self.rating = self.top_prior = 0
        self.is_safe = self.lacks_road = self.is_cached = self.is_evaluated = False
        if not core.COMPILED:
            self.move_scores = zeros(MAX_MOVES + SCORE_BLOCK)
            self.line = zeros(MAX_PLIES + 1)
            self.tried = zeros(32)

    def set_up(self, board: Board, reversible_plies: int) -> None:
        self.board.copy_from(board)
        self.key = board.hash_key()
        self.reversible_plies = reversible_plies
        self.is_safe = self.lacks_road = False
        self.info.set_up(board)

    def reserve(self, plies: int) -> None:
        """Make the nodes for so many plies below this one, since a search allocates nothing."""
        node = self
        while node.ply < self.ply + plies:
            if node.child is None:
                node.child = Node(self.half_komi, node)
            node = node.child

    def open(self) -> None:
        """Get ready for `descend`."""
        self.child.board.copy_from(self.board)
        self.child.move = NO_MOVE
        self.child.earlier_move = self.move

    def descend(self, move: int) -> None:
        """Make the child the position after a legal move."""
        self.child.follow(self, move)
        self.child.measure_roads()

    def follow(self, parent: "Node", move: int) -> None:
        """The part of `descend` that leaves `info` out of date."""
        if self.move != NO_MOVE:
            self.board.take_back(self.move, parent.board)
        self.board.play(move)
        self.move = move
        key, square = parent.key ^ _OTHER_SIDE, move & 63
        for _ in range(core.SQUARES_COVERED[move >> 8] + 1):
            key ^= parent.board.square_hash(square) ^ self.board.square_hash(square)
            square += core.STEP[(move >> 6) & 3]
        is_opening = parent.board.phase != core.NORMAL_PLAY
        self.key = self.board.hash_key() if is_opening else key
        # No placement opens a road for the other seat.
        self.lacks_road = parent.is_safe and move < 256 and not is_opening
        self.is_safe = self.is_evaluated = False
        is_reversible = parent.board.is_reversible(move, self.board)
        self.reversible_plies = parent.reversible_plies + 1 if is_reversible else 0

    def measure_roads(self) -> None:
        may_stack = self.move >= 256 or self.parent_board.phase != core.NORMAL_PLAY
        changed = spreads.touched(self.move) if may_stack else 0
        self.info.update(self.board, self.parent_info, changed)

    def empty(self) -> int:
        return self.board.squares & ~(self.board.tops[0] | self.board.tops[1])

    def pieces_left(self, seat: int) -> int:
        return self.board.stones[seat] + self.board.capstones[seat]

    def lead(self) -> int:
        """By how many half flats the mover is ahead."""
        lead = inputs.white_lead(self.board, self.half_komi)
        return -lead if self.board.side else lead

    def result(self) -> int:
        """`WON`, `DRAWN` or `LOST` for the seat to move, or `OPEN`."""
        no_road = self.info.distance[0] != 0 and self.info.distance[1] != 0
        if no_road and self.empty() != 0 and self.pieces_left(0) != 0 and self.pieces_left(1) != 0:
            return OPEN
        ending = self.board.ending()
        if ending != core.FLAT_COUNT:
            return WON if ending - core.WHITE_ROAD == self.board.side else LOST
        lead = self.lead()
        return WON if lead > 0 else LOST if lead < 0 else DRAWN

    def road_move(self) -> int:
        if self.lacks_road:
            return NO_MOVE
        return roads.find_road(self.board, self.info, self.board.side)

    def winning_move(self) -> int:
        """A move that makes a road, or a last placement that wins on flats; or `NO_MOVE`."""
        move = self.road_move()
        if move != NO_MOVE or self.board.phase != core.NORMAL_PLAY:
            return move
        empty, side = self.empty(), self.board.side
        if self.pieces_left(side) == 1 or empty & (empty - 1) == 0:
            kind = core.FLAT if self.board.stones[side] else core.CAPSTONE
            if self.lead() + (2 if kind == core.FLAT else 0) > 0:
                return core.first_square(empty) | (kind << 6)
        return NO_MOVE

    def find_threat(self) -> bool:
        self.threat = roads.find_road(self.board, self.info, self.board.side ^ 1)
        self.is_safe = self.threat == NO_MOVE
        return not self.is_safe

    def may_end_otherwise(self) -> bool:
        """Whether a move might end the game in a way that `road_move` does not find."""
        if self.board.phase != core.NORMAL_PLAY or self.pieces_left(self.board.side) == 1:
            return True
        return core.count(self.empty()) < self.board.size

    def list_moves(self) -> None:
        """Generate the legal moves, less those that cannot stop the road threat."""
        self.codes.fill(self.board)
        if self.threat == NO_MOVE or self.may_end_otherwise():
            return
        path = spreads.touched(self.threat)
        exposed = path | roads.needed_by(self.board, self.info, self.board.side ^ 1, self.threat)
        kept = 0
        for index in range(self.codes.length):
            move = self.codes.moves[index]
            self.codes.moves[kept] = move
            kept += spreads.touched(move) & (path if move < 256 else exposed) != 0
        # With no defense at all, any move will do.
        self.codes.length = max(kept, 1)

    def extend_line(self, move: int) -> None:
        """Set the principal variation to this move, followed by the child's."""
        self.line[0] = move
        for index in range(self.child.line_length):
            self.line[index + 1] = self.child.line[index]
        self.line_length = self.child.line_length + 1

    def best_line(self) -> list[int]:
        return [self.line[index] for index in range(self.line_length)]
