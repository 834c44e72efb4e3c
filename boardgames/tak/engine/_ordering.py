"""Which moves to try first. Compiled like `_board`."""

import boardgames.tak._board as core
import boardgames.tak.engine._roads as roads
from boardgames.tak._board import Board
from boardgames.tak._codes import zeros
from boardgames.tak.engine._node import Node

# A rank holds a move's merit, and below it the move's place in the list.
_PLACE_BITS = 14
_TAKEN = -(1 << 30)

_KILLER = 6000
_FLAT_GAINED = 1500
_SPREAD = -2200
_WALL = -1800
_APPROACH = 1200
_BESIDE_OWN = 500


def _outline(move: int) -> int:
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


def _nudged(merit: int, bonus: int) -> int:
    """Closer to 8,192 or its negative, and never past it."""
    return merit + bonus - ((merit * (bonus if bonus > 0 else -bonus)) >> 13)


class History:
    """How often each move has been best: by itself, as a reply, and as a follow-up."""

    alone: list[int]
    paired: list[int]

    def __init__(self) -> None:
        if not core.COMPILED:
            vars(self).update(alone=zeros(2 << 16), paired=zeros(4 << 18))

    def merit(self, node: Node, move: int) -> int:
        side, outline = node.board.side, _outline(move)
        return (
            self.alone[(side << 16) | move]
            + self.paired[(side << 18) | (_outline(node.move) << 9) | outline]
            + self.paired[((side + 2) << 18) | (_outline(node.earlier_move) << 9) | outline]
        )

    def reward(self, node: Node, move: int, bonus: int) -> None:
        side, outline = node.board.side, _outline(move)
        index = (side << 16) | move
        self.alone[index] = _nudged(self.alone[index], bonus)
        index = (side << 18) | (_outline(node.move) << 9) | outline
        self.paired[index] = _nudged(self.paired[index], bonus)
        index = ((side + 2) << 18) | (_outline(node.earlier_move) << 9) | outline
        self.paired[index] = _nudged(self.paired[index], bonus)

    def rank(self, node: Node, done: int) -> None:
        """List and rank the node's moves, but for one that has been tried."""
        node.list_moves()
        board, codes = node.board, node.codes
        approaches = node.survey.approaches[board.side]
        beside_own = core.grow(board.tops[board.side] & ~board.walls)
        for index in range(codes.length):
            move = codes.moves[index]
            merit = self.merit(node, move)
            if move >= 256:
                merit += _SPREAD + _FLAT_GAINED * _flats_gained(board, move)
            elif move >> 6 == core.WALL:
                merit += _WALL
            else:
                merit += _APPROACH * ((approaches >> (move & 63)) & 1)
                merit += _BESIDE_OWN * ((beside_own >> (move & 63)) & 1)
            if move == node.killer:
                merit += _KILLER
            node.ranks[index] = _TAKEN if move == done else merit * (1 << _PLACE_BITS) + index

    def take_best(self, node: Node) -> int:
        """The best of the ranked moves that are left, or `NO_MOVE`."""
        best = _TAKEN
        for index in range(node.codes.length):
            best = max(best, node.ranks[index])
        if best == _TAKEN:
            return roads.NO_MOVE
        index = best & ((1 << _PLACE_BITS) - 1)
        node.ranks[index] = _TAKEN
        return node.codes.moves[index]
