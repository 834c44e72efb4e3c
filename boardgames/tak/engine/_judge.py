"""The score of a position that is not searched further. Compiled like `_board`."""

import boardgames.tak._board as core
import boardgames.tak._evaluation as by_hand
import boardgames.tak.engine._roads as roads
from boardgames.tak._codes import zeros
from boardgames.tak.engine._network import Network
from boardgames.tak.engine._node import Node

LARGEST_GUESS = 9_000
_SPREADER = 0x9E37_79B9_7F4A_7C15
_SLOT_BITS = 13


class Judge:
    """Asks the network, or without one the hand-written estimate, and corrects its habits.

    Searches show by how much the guesses are off. That is remembered for the walls and capstones
    of the position, and for each seat's top pieces.

    Attributes:
        noise: Each guess is made wrong by up to this much, to weaken play.
        seed: Fixes that noise.
    """

    errors: list[int]

    def __init__(self, network: Network | None) -> None:
        self.network = network
        self.noise = self.seed = 0
        if not core.COMPILED:
            vars(self).update(errors=zeros(6 << _SLOT_BITS))

    def start(self, root: Node) -> None:
        if self.network is not None:
            self.network.start(root.sums, root.board)

    def guess(self, node: Node, parent: Node) -> int:
        """The root is its own parent."""
        if self.network is None:
            score = by_hand.mover_lead(node.board, node.half_komi)
        else:
            if node is not parent:
                self.network.follow(node.sums, node.board, parent.sums, parent.board, node.move)
            threatened = node.threat != roads.NO_MOVE
            score = self.network.judge(
                node.sums, node.board, node.survey, node.half_komi, threatened
            )
        error = 0
        for kind in range(3):
            error += self.errors[self._slot(node, kind)]
        score += error >> 6
        if self.noise:
            wobble = core.scramble(node.key ^ self.seed) % (2 * self.noise + 1)
            score += wobble - self.noise
        return max(-LARGEST_GUESS, min(score, LARGEST_GUESS))

    def correct(self, node: Node, error: int, depth: int) -> None:
        step = max(-1024, min(error * depth, 1024))
        for kind in range(3):
            slot = self._slot(node, kind)
            self.errors[slot] += step - ((self.errors[slot] * (step if step > 0 else -step)) >> 12)

    def _slot(self, node: Node, kind: int) -> int:
        squares = node.board.walls | node.board.caps if kind == 2 else node.board.tops[kind]
        slot = ((squares * _SPREADER) & core.ALL) >> (64 - _SLOT_BITS)
        return ((2 * kind + node.board.side) << _SLOT_BITS) | slot
