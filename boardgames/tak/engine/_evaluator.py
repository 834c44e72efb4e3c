"""Static evaluation with correction history. Compiled like `_board`."""

import boardgames.tak._board as core
import boardgames.tak._evaluation as by_hand
from boardgames.tak._codes import NO_MOVE, zeros
from boardgames.tak.engine._network import Network
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._parameters import Parameters

MAX_EVAL = 9_000
_MAX_ESTIMATE = 0x7FFF
_SLOT_BITS = 13


class Evaluator:
    """The network's score, or the hand-written evaluation, plus a learned correction.

    Correction history records how far search scores differed from static ones, keyed on the
    walls and capstones and on each seat's top pieces.

    Attributes:
        noise: The most random noise to add to a score, to weaken play.
        seed: Fixes that noise.
    """

    corrections: list[int]

    def __init__(self, network: Network | None, params: Parameters) -> None:
        self.params = params
        self.network = network
        self.noise = self.seed = 0
        if not core.COMPILED:
            vars(self).update(corrections=zeros(6 << _SLOT_BITS))

    def start(self, root: Node) -> None:
        if self.network is not None:
            self.network.start(root.acc, root.board)

    def update_acc(self, node: Node) -> None:
        """The parent's accumulator must be up to date."""
        if self.network is not None and node.ply:
            self.network.update_acc(
                node.acc, node.board, node.parent_acc, node.parent_board, node.move
            )

    def estimate(self, node: Node) -> int:
        """The mover's score before correction. It depends on the position alone."""
        if self.network is None:
            score = by_hand.mover_lead(node.board, node.half_komi)
        else:
            self.update_acc(node)
            threat = node.threat != NO_MOVE
            score = self.network.evaluate(node.acc, node.board, node.info, node.half_komi, threat)
        return max(-_MAX_ESTIMATE, min(score, _MAX_ESTIMATE))

    def corrected(self, node: Node) -> int:
        """The static evaluation of a node that has its estimate."""
        error = 0
        for kind in range(3):
            error += self.corrections[self._slot(node, kind)]
        score = node.estimate + ((error * self.params.correction_weight) >> 12)
        if self.noise:
            offset = core.mix_bits(node.key ^ self.seed) % (2 * self.noise + 1)
            score += offset - self.noise
        return max(-MAX_EVAL, min(score, MAX_EVAL))

    def update_correction(self, node: Node, error: int, depth: int) -> None:
        step = max(-1024, min(error * depth, 1024))
        for kind in range(3):
            slot = self._slot(node, kind)
            self.corrections[slot] += step - ((self.corrections[slot] * max(step, -step)) >> 12)

    def _slot(self, node: Node, kind: int) -> int:
        squares = node.board.walls | node.board.caps if kind == 2 else node.board.tops[kind]
        slot = ((squares * core.FIBONACCI_HASH) & core.ALL) >> (64 - _SLOT_BITS)
        return ((2 * kind + node.board.side) << _SLOT_BITS) | slot
