"""Move ordering. Compiled like `_board`."""

import boardgames.tak._board as core
import boardgames.tak._primitives as primitives
import boardgames.tak.engine._roads as roads
from boardgames.tak._codes import NO_MOVE, zeros
from boardgames.tak.engine._move_features import MoveFeatures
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


def _flats_gained(node: Node, move: int) -> int:
    """By how much a spread changes the mover's lead in flats, if it flattens no wall."""
    side, square, drops = node.board.side, move & 63, move >> 8
    held, path = core.PIECES_CARRIED[drops], roads.touched(move) ^ (core.ONE << square)
    own = core.SQUARES_COVERED[roads.own_drops(node.board, side, square, drops)]
    gain = 2 * own - core.SQUARES_COVERED[drops] - 1
    is_own_left = (node.board.stacks[square] >> held) & 1 == side
    gain += (node.board.heights[square] > held) * (2 * is_own_left - 1)
    gain += core.count(node.info.pieces[side ^ 1] & path)
    return gain - core.count(node.info.pieces[side] & path)


def _rating_by_hand(node: Node, move: int) -> int:
    """What stands in for the prior if there is none."""
    if move > 255:
        return _SPREAD + _FLAT_GAINED * _flats_gained(node, move)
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

    butterfly: list[int]
    continuation: list[int]

    def __init__(self, prior: Prior | None, params: Parameters) -> None:
        self.prior = prior
        self.params = params
        self.features = MoveFeatures()
        if not core.COMPILED:
            vars(self).update(butterfly=zeros(2 << 16), continuation=zeros(4 << 18))

    def score(self, node: Node, move: int) -> int:
        side, compact = node.board.side, _compact(move)
        return (
            self.butterfly[(side << 16) | move]
            + self.continuation[(side << 18) | (_compact(node.move) << 9) | compact]
            + self.continuation[((side + 2) << 18) | (_compact(node.earlier_move) << 9) | compact]
        )

    def update(self, node: Node, move: int, bonus: int) -> None:
        side, compact = node.board.side, _compact(move)
        index = (side << 16) | move
        self.butterfly[index] = _apply_gravity(self.butterfly[index], bonus)
        index = (side << 18) | (_compact(node.move) << 9) | compact
        self.continuation[index] = _apply_gravity(self.continuation[index], bonus)
        index = ((side + 2) << 18) | (_compact(node.earlier_move) << 9) | compact
        self.continuation[index] = _apply_gravity(self.continuation[index], bonus)

    def rank(self, node: Node, done: int, also_done: int, min_gain: int) -> None:
        """Generate and rate the node's moves, except those that have been searched.

        A spread that gains fewer flats than `min_gain` goes last unrated, which saves time.
        """
        node.list_moves()
        if self.prior is not None:
            self.features.set_up(node)
        node.top_prior = _LOWEST_RATING
        for index in range(node.codes.length):
            move = node.codes.moves[index]
            if move > 255 and _flats_gained(node, move) < min_gain and move != node.killer:
                rating = _LOWEST_RATING
            else:
                rating = self._rate(node, move)
            is_done = (move == done) | (move == also_done)
            node.move_scores[index] = _TAKEN if is_done else rating * (1 << _INDEX_BITS) + index

    def _rate(self, node: Node, move: int) -> int:
        if self.prior is None:
            rating = _rating_by_hand(node, move)
        else:
            self.features.describe(node, move)
            rating = self.features.logit(self.prior) * self.params.prior_weight
        node.top_prior = max(node.top_prior, rating)
        rating += self.score(node, move) + self.params.killer_bonus * (move == node.killer)
        return max(_LOWEST_RATING, min(rating, -_LOWEST_RATING))

    def pick_next(self, node: Node) -> int:
        """Remove and return the best-rated move that is left, or `NO_MOVE`. Set `node.rating`."""
        best = primitives.largest(node.move_scores, node.codes.length, _TAKEN)
        if best == _TAKEN:
            return NO_MOVE
        index = best & ((1 << _INDEX_BITS) - 1)
        node.move_scores[index] = _TAKEN
        node.rating = (best >> _INDEX_BITS) - node.top_prior
        return node.codes.moves[index]
