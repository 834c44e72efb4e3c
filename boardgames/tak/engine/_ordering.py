"""Move ordering. Compiled like `_board`."""

import boardgames.tak._board as core
import boardgames.tak._primitives as primitives
import boardgames.tak.engine._node as nodes
from boardgames.tak._codes import NO_MOVE
from boardgames.tak.engine._move_features import MoveFeatures, flats_gained
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._parameters import Parameters
from boardgames.tak.engine._prior import Prior

# A move's score holds its rating in the high bits, and its list index in the low bits.
_INDEX_BITS = 14
_TAKEN = -(1 << 30)

_LOWEST_RATING = -60_000
ANY_GAIN = -100

_FLAT_GAINED = 1500
_SPREAD = -2200
_WALL = -1800
_THREAT_SQUARE = 1200
_BESIDE_OWN = 500


def _compact(move: int) -> int:
    """A move without its drops, in nine bits."""
    return (move & 255) | (256 if move > 255 else 0)


def _reply_row(node: Node) -> int:
    return (node.board.side << 18) + (_compact(node.move) << 9)


def _follow_up_row(node: Node) -> int:
    return ((node.board.side + 2) << 18) + (_compact(node.earlier_move) << 9)


def _rating_by_hand(node: Node, move: int, gain: int) -> int:
    """What stands in for the prior if there is none."""
    if move > 255:
        return _SPREAD + _FLAT_GAINED * gain
    if move >> 6 == core.WALL:
        return _WALL
    threatens = (node.info.threat_squares[node.board.side] >> (move & 63)) & 1
    is_beside_own = (core.grow(node.info.pieces[node.board.side]) >> (move & 63)) & 1
    return _THREAT_SQUARE * threatens + _BESIDE_OWN * is_beside_own


def _apply_gravity(score: int, bonus: int) -> int:
    """History gravity: add the bonus, scaled so that the score stays within ±8,192."""
    return score + bonus - ((score * (bonus if bonus > 0 else -bonus)) >> 13)


class Ordering:
    """Rates moves by the move prior and the history heuristic.

    That has butterfly history, and continuation history one and two plies back.
    """

    def __init__(self, prior: Prior | None, params: Parameters) -> None:
        self.prior = prior
        self.params = params
        self.features = MoveFeatures()
        self.memory: list[object] = []
        self.butterfly = primitives.new_vector(self.memory, 2 << 16)
        self.continuation = primitives.new_vector(self.memory, 4 << 18)

    def update(self, node: Node, move: int, bonus: int) -> None:
        index = (node.board.side << 16) + move
        self.butterfly[index] = _apply_gravity(self.butterfly[index], bonus)
        index = _reply_row(node) + _compact(move)
        self.continuation[index] = _apply_gravity(self.continuation[index], bonus)
        index = _follow_up_row(node) + _compact(move)
        self.continuation[index] = _apply_gravity(self.continuation[index], bonus)

    def rank(self, node: Node, done: int, min_gain: int) -> None:
        """Generate and rate the node's moves, except `done`, which has been searched.

        A spread that gains fewer flats than `min_gain` goes last unrated, which saves time.
        """
        node.list_moves()
        if self.prior is not None:
            self.features.set_up(node)
        butterfly, top_prior = node.board.side << 16, _LOWEST_RATING
        reply, follow_up = _reply_row(node), _follow_up_row(node)
        for index in range(node.codes.length):
            move = node.codes.moves[index]
            gain = flats_gained(node, move) if move > 255 else min_gain
            rating = _LOWEST_RATING
            if gain >= min_gain or move == node.killer:
                rating = self._prior_rating(node, move, gain)
                top_prior = max(top_prior, rating)
                rating += self.butterfly[butterfly + move]
                rating += self.continuation[reply + _compact(move)]
                rating += self.continuation[follow_up + _compact(move)]
                rating += self.params.killer_bonus * (move == node.killer)
                rating = max(_LOWEST_RATING, min(rating, -_LOWEST_RATING))
            node.move_scores[index] = (
                _TAKEN if move == done else rating * (1 << _INDEX_BITS) + index
            )
        # So that `pick_next` has no remainder to handle.
        for index in range(nodes.SCORE_BLOCK):
            node.move_scores[node.codes.length + index] = _TAKEN
        node.top_prior = top_prior

    def _prior_rating(self, node: Node, move: int, gain: int) -> int:
        if self.prior is None:
            return _rating_by_hand(node, move, gain)
        self.features.describe(node, move, gain)
        return self.features.logit(self.prior) * self.params.prior_weight

    def pick_next(self, node: Node) -> int:
        """Remove and return the best-rated move that is left, or `NO_MOVE`. Set `node.rating`."""
        padded = (node.codes.length + nodes.SCORE_BLOCK - 1) & -nodes.SCORE_BLOCK
        best = primitives.largest(node.move_scores, padded, _TAKEN)
        if best == _TAKEN:
            return NO_MOVE
        index = best & ((1 << _INDEX_BITS) - 1)
        node.move_scores[index] = _TAKEN
        node.rating = (best >> _INDEX_BITS) - node.top_prior
        return node.codes.moves[index]
