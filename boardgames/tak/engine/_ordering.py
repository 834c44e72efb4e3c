"""Move ordering. Compiled like `_board`."""

import boardgames.tak._board as core
import boardgames.tak._primitives as primitives
import boardgames.tak.engine._roads as roads
from boardgames.tak._board import Board
from boardgames.tak._codes import NO_MOVE, zeros
from boardgames.tak.engine._node import Node

# A move's score holds its history score in the high bits, and its list index in the low bits.
_INDEX_BITS = 14
_TAKEN = -(1 << 30)

_KILLER = 6000
_FLAT_GAINED = 1500
_SPREAD = -2200
_WALL = -1800
_THREAT_SQUARE = 1200
_BESIDE_OWN = 500


def _compact(move: int) -> int:
    """A move without its drops, in nine bits."""
    return (move & 255) | (256 if move > 255 else 0)


def _flats_gained(board: Board, move: int) -> int:
    """By how much a spread changes the mover's lead in flats."""
    side, square, drops = board.side, move & 63, move >> 8
    held = core.PIECES_CARRIED[drops]
    own = core.SQUARES_COVERED[roads.own_drops(board, side, square, drops)]
    gain = 2 * own - core.SQUARES_COVERED[drops] - 1
    if board.heights[square] > held:
        gain += 1 if (board.stacks[square] >> held) & 1 == side else -1
    mine, theirs = board.tops[side] & ~board.walls, board.tops[side ^ 1] & ~board.walls
    for _ in range(core.SQUARES_COVERED[drops]):
        square += core.STEP[(move >> 6) & 3]
        gain += (theirs >> square) & 1
        gain -= (mine >> square) & 1
    return gain


def _apply_gravity(score: int, bonus: int) -> int:
    """History gravity: add the bonus, scaled so that the score stays within ±8,192."""
    return score + bonus - ((score * (bonus if bonus > 0 else -bonus)) >> 13)


class History:
    """The history heuristic: butterfly history, and continuation history one and two plies back."""

    butterfly: list[int]
    continuation: list[int]

    def __init__(self) -> None:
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

    def rank(self, node: Node, done: int) -> None:
        """Generate and score the node's moves, except `done`, which has been searched."""
        node.list_moves()
        threat_squares = node.info.threat_squares[node.board.side]
        beside_own = core.grow(node.info.pieces[node.board.side])
        for index in range(node.codes.length):
            move = node.codes.moves[index]
            score = self.score(node, move)
            if move >= 256:
                score += _SPREAD + _FLAT_GAINED * _flats_gained(node.board, move)
            elif move >> 6 == core.WALL:
                score += _WALL
            else:
                score += _THREAT_SQUARE * ((threat_squares >> (move & 63)) & 1)
                score += _BESIDE_OWN * ((beside_own >> (move & 63)) & 1)
            if move == node.killer:
                score += _KILLER
            node.move_scores[index] = _TAKEN if move == done else score * (1 << _INDEX_BITS) + index

    def pick_next(self, node: Node) -> int:
        """Remove and return the best-scored move that is left, or `NO_MOVE`."""
        best = primitives.largest(node.move_scores, node.codes.length, _TAKEN)
        if best == _TAKEN:
            return NO_MOVE
        index = best & ((1 << _INDEX_BITS) - 1)
        node.move_scores[index] = _TAKEN
        return node.codes.moves[index]
