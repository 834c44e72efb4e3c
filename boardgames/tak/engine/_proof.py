"""Proving that a road can be forced within a number of plies. Compiled like `_board`.

A *quiet* move is one that threatens no road. A search that may make one on every turn is exact.
"""

from collections.abc import Callable

import boardgames.tak._board as core
import boardgames.tak.engine._node as nodes
from boardgames.tak._codes import NO_MOVE
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._ordering import ANY_GAIN, Ordering
from boardgames.tak.engine._parameters import Parameters


class Prover:
    """Proofs for the seat that moves at the root.

    Attributes:
        drawn: The keys of the positions that would be drawn by repetition.
        should_stop: Polled periodically. Once it returns true, nothing more is proved.
    """

    def __init__(self, no_progress: int, drawn: set[int], slot_bits: int) -> None:
        self.no_progress = no_progress
        self.drawn = drawn
        self.has_draws = bool(no_progress or drawn)
        self.should_stop: Callable[[], bool] = bool
        self.stopped = False
        self.nodes = 0
        self.ordering = Ordering(None, Parameters({}))
        self.slot_bits = slot_bits
        # Slots hold the full key, so that an index collision cannot fake a proof, then the entry.
        self.table = memoryview(bytearray(16 << slot_bits)).cast("Q")

    def winning_move(self, node: Node, plies: int, quiet: int) -> int:
        """A move that forces a road, given so many turns on which it may be quiet, or `NO_MOVE`."""
        move = node.road_move()
        if move != NO_MOVE or plies < 3 or not self._has_enough_pieces(node, plies):
            return move
        quiet = max(0, min(quiet, (plies - 3) >> 1))
        key = node.key ^ core.mix_bits(node.reversible_plies) if self.no_progress else node.key
        slot = 2 * (key >> (64 - self.slot_bits))
        known = self.table[slot + 1]
        if known and self.table[slot] == key:  # 0 is a valid key, but never a valid entry.
            move, known_plies, known_quiet = known & 0xFFFF, (known >> 16) & 255, known >> 24
            if move != NO_MOVE and known_plies <= plies:
                return move
            if move == NO_MOVE and known_plies >= plies and known_quiet >= quiet:
                return move
        move = self._attack(node, plies, quiet)
        if not self.stopped:
            self.table[slot], self.table[slot + 1] = key, (quiet << 24) | (plies << 16) | move
        return move

    def defending_move(self, node: Node, plies: int, quiet: int) -> int:
        """For the other seat: a move after which no road is forced in `plies`, or `NO_MOVE`."""
        move = node.road_move()
        if move != NO_MOVE:
            return move
        node.find_threat()
        node.killer = NO_MOVE
        return node.killer if self._can_defend(node, plies + 1, quiet) else NO_MOVE

    def _has_enough_pieces(self, node: Node, plies: int) -> bool:
        """Every turn places at most one piece, and Black's first places one of White's."""
        board = node.board
        at_most = core.count(board.tops[board.side]) + ((plies + 1) >> 1) + 1
        at_most -= board.phase == core.NORMAL_PLAY
        return node.info.tall_stacks != 0 or at_most >= board.size

    def _attack(self, node: Node, plies: int, quiet: int) -> int:
        node.find_threat()
        node.open()
        if plies > 3:
            self.ordering.rank(node, NO_MOVE, ANY_GAIN)
        else:
            node.list_moves()
        for index in range(node.codes.length):
            move = self.ordering.pick_next(node) if plies > 3 else node.codes.moves[index]
            if self.stopped:
                break
            # A new wall threatens nothing.
            if (not quiet and move >> 6 == core.WALL) or self._step(node, move) != nodes.OPEN:
                continue
            forcing = node.child.find_threat() or node.child.board.phase != core.NORMAL_PLAY
            if (forcing or quiet) and not self._can_defend(node.child, plies - 1, quiet - 1):
                node.killer = move
                self.ordering.update(node, move, 200 * plies)
                return move
        return NO_MOVE

    def _can_defend(self, node: Node, plies: int, quiet: int) -> bool:
        if node.road_move() != NO_MOVE:
            return True
        node.open()
        killer = node.killer
        if node.board.fault(killer) == core.LEGAL and self._defends(node, killer, plies, quiet):
            return True
        if self.has_draws:
            node.threat = NO_MOVE  # A move that ignores the threat may draw.
        self.ordering.rank(node, killer, ANY_GAIN)
        while not self.stopped:
            move = self.ordering.pick_next(node)
            if move == NO_MOVE:
                return False
            if self._defends(node, move, plies, quiet):
                node.killer = move
                self.ordering.update(node, move, 200 * plies)
                return True
        return True

    def _defends(self, node: Node, move: int, plies: int, quiet: int) -> bool:
        result = self._step(node, move)
        if result == nodes.OPEN:
            return self.winning_move(node.child, plies - 1, quiet) == NO_MOVE
        return result != nodes.WON or node.child.board.ending() == core.FLAT_COUNT

    def _step(self, node: Node, move: int) -> int:
        """Descend by a legal move, and give the result for the seat that is then to move."""
        self.nodes += 1
        if self.nodes % nodes.POLL_EVERY == 0:
            self.stopped = self.should_stop()
        node.descend(move)
        result, plies = node.child.result(), node.child.reversible_plies
        may_be_drawn = result == nodes.OPEN and self.has_draws and plies > 0
        if may_be_drawn and (plies == self.no_progress or node.child.key in self.drawn):
            return nodes.DRAWN
        return result
