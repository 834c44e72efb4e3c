"""Fitting the move prior to the moves that the search chose. Compiled like `_board`."""

from array import array

import boardgames.tak._board as core
import boardgames.tak._primitives as primitives
from boardgames.tak._board import Board
from boardgames.tak._codes import NO_MOVE
from boardgames.tak._movegen import MAX_MOVES
from boardgames.tak.engine._move_features import MoveFeatures, flats_gained
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._prior import GROUPS, PRIOR_SCALE, PRIOR_WEIGHTS, Prior

_MAX_WEIGHT = 8 * PRIOR_SCALE
# The step for a move that is wrong by less than one in this many is not worth its time.
_NEGLIGIBLE = 2000


class PriorFit:
    """AdaGrad on the cross-entropy.

    Attributes:
        positions: How many it has learned from.
        likelihood: The sum of the chances that it gave to their moves, before each step.
    """

    def __init__(self, start: Prior | None) -> None:
        scaled = start.weights if start else bytes(PRIOR_WEIGHTS)
        weights = array("f", [weight / PRIOR_SCALE for weight in scaled])
        squares, chances = array("f", [1]) * PRIOR_WEIGHTS, array("f", [0]) * MAX_MOVES
        self.memory = [weights, squares, chances]
        self.weights = primitives.floats_in(weights, PRIOR_WEIGHTS)
        self.squared_gradients = primitives.floats_in(squares, PRIOR_WEIGHTS)
        self.chances = primitives.floats_in(chances, MAX_MOVES)
        self.features = MoveFeatures()
        self.node = Node(0)
        self.positions, self.likelihood = 0, 0.0

    def prior(self) -> Prior:
        scaled = [round(weight * PRIOR_SCALE) for weight in self.memory[0]]
        return Prior([max(-_MAX_WEIGHT, min(weight, _MAX_WEIGHT)) for weight in scaled])

    def learn_game(
        self,
        board: Board,
        half_komi: int,
        moves: list[int],
        chosen: list[bool],
        symmetry: int,
        rate: float,
    ) -> None:
        """From the empty board. It stops at an illegal move."""
        node = self.node
        node.half_komi, node.move, node.earlier_move = half_komi, NO_MOVE, NO_MOVE
        for ply in range(len(moves)):
            move = core.transform_code(moves[ply], board.size, symmetry)
            after = board.after(move)
            if after is None:
                return
            if chosen[ply]:
                node.set_up(board, 0)
                node.find_threat()
                node.list_moves()
                self._learn(node, move, rate)
            board, node.move, node.earlier_move = after, move, node.move

    def _learn(self, node: Node, best: int, rate: float) -> None:
        features, total = self.features, 0.0
        features.set_up(node)
        for index in range(node.codes.length):
            self._describe(node, node.codes.moves[index])
            logit = 0.0
            for group in range(GROUPS):
                logit += self.weights[features.indexes[group] + features.kind]
            self.chances[index] = primitives.exp(min(logit, 80.0))
            total += self.chances[index]
        self.positions += 1
        for index in range(node.codes.length):
            gradient = self.chances[index] / total
            if node.codes.moves[index] == best:
                self.likelihood += gradient
                gradient -= 1
            elif gradient * _NEGLIGIBLE < 1:
                continue
            self._describe(node, node.codes.moves[index])
            for group in range(GROUPS):
                at = features.indexes[group] + features.kind
                self.squared_gradients[at] += gradient * gradient
                self.weights[at] -= rate * gradient / primitives.sqrt(self.squared_gradients[at])

    def _describe(self, node: Node, move: int) -> None:
        self.features.describe(node, move, flats_gained(node, move) if move > 255 else 0)
