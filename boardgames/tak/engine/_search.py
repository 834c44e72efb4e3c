"""Selective alpha-beta search to one depth. Compiled like `_board`.

Scores are the mover's. A win in `n` plies from the root is `WIN - n`.
"""

from collections.abc import Callable, Sequence
from math import log

import boardgames.tak._board as core
import boardgames.tak.engine._node as nodes
import boardgames.tak.engine._roads as roads
import boardgames.tak.engine._table as tables
from boardgames.tak._board import Board
from boardgames.tak._codes import zeros
from boardgames.tak.engine._judge import Judge
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._ordering import History
from boardgames.tak.engine._table import Table

WIN = _WIN = 30_000
PROVEN = _PROVEN = 29_000
_UNSETTLED = 31_000
_REMEMBERED = 100
_POLL_EVERY = 1024 if core.COMPILED else 1
_LOG = [round(32 * log(max(number, 1))) for number in range(64)]

# These were tuned together, in games where each side had a random mix of high and low values.
_MARGIN, _MARGIN_PER_PLY, _DEEPEST_MARGIN = 10, 25, 7
_HOPELESS_PER_PLY = 350
_SINGULAR_DEPTH, _SINGULAR_PER_PLY = 6, 3
_LATENESS_PER_PLY = 1400
_MERIT_PER_PLY = 32_768


class Search:
    """The tables of one player in one game.

    Attributes:
        nodes: How many moves have been played in searches.
        node_limit: The search stops when `nodes` reaches this.
        should_stop: Is asked now and then, which also lets Ctrl-C and other threads through.
        stopped: Whether the last search was cut short.
        left_out: Moves that are not to be tried at the root.
    """

    def __init__(self, root: Node, judge: Judge, table: Table, no_progress: int) -> None:
        self.root = root
        self.judge = judge
        self.table = table
        self.no_progress = no_progress
        self.history = History()
        self.nodes = self.node_limit = self.next_poll = self.path_draws = self.root_depth = 0
        self.should_stop: Callable[[], bool] = bool
        self.stopped = False
        self.left_out: list[int] = []
        if not core.COMPILED:
            self.keys = zeros(_REMEMBERED + nodes.MOST_PLIES + 1)
            self.guesses = zeros(nodes.MOST_PLIES + 1)

    def set_up(self, board: Board, lull: int, earlier: Sequence[int]) -> None:
        """`earlier` are the keys of the positions before this one, in order, as far as known."""
        self.root.set_up(board, lull)
        self.judge.start(self.root)
        self.table.grow_older()
        for back in range(1, _REMEMBERED + 1):
            self.keys[_REMEMBERED - back] = (
                earlier[len(earlier) - back] if back <= len(earlier) else 0
            )
        self.nodes = 0

    def run(self, depth: int, alpha: int, beta: int) -> int:
        """The root's score. Its line is filled if a move beat `alpha`, even in a stopped search."""
        self.stopped = False
        self.next_poll = self.nodes
        self.root_depth = depth
        self.root.line_length = 0
        if self.root.look_for_threat() and self.root.winning_move() != roads.NO_MOVE:
            self.root.threat = roads.NO_MOVE  # There is no need to answer it.
        self.keys[_REMEMBERED] = self.root.key
        self.guesses[0] = self.judge.guess(self.root, self.root)
        return self._expand(
            self.root, depth, alpha, beta, self.table.find(self.root.key), roads.NO_MOVE
        )

    def _enter(self, parent: Node, move: int) -> int:
        """Play a move. Return the child's score if that is plain without a search."""
        self.nodes += 1
        if self.nodes >= self.next_poll:
            self.stopped = self.nodes >= self.node_limit or self.should_stop()
            self.next_poll = min(self.nodes + _POLL_EVERY, self.node_limit)
        parent.descend(move)
        node = parent.child
        node.line_length = 0
        result = node.result()
        if result != nodes.OPEN:
            return result * (_WIN - node.ply)
        self.keys[_REMEMBERED + node.ply] = node.key
        if node.lull and self._is_drawn(node):
            self.path_draws += 1
            return 0
        winner = node.winning_move()
        if winner != roads.NO_MOVE:
            node.line[0], node.line_length = winner, 1
            return _WIN - node.ply - 1
        node.look_for_threat()
        return _UNSETTLED

    def _is_drawn(self, node: Node) -> bool:
        """Whoever can repeat a position once can do so for ever, with or without a rule."""
        here = _REMEMBERED + node.ply
        back = 2
        while back <= min(node.lull, here):
            if self.keys[here - back] == node.key:
                return True
            back += 2
        return node.lull == self.no_progress

    def _visit(self, parent: Node, depth: int, alpha: int, beta: int) -> int:
        """The score of the child that was just entered."""
        node = parent.child
        node.line_length = 0
        if depth <= 0 or node.ply >= nodes.MOST_PLIES - 1:
            return self.judge.guess(node, parent)
        if alpha >= _WIN - node.ply - 1:
            return alpha
        principal = beta > alpha + 1
        entry = self.table.find(node.key)
        if entry and not principal and tables.depth_in(entry) >= depth:
            score = _seen_from(tables.score_in(entry), -node.ply)
            if tables.bounds_in(entry) & (tables.AT_LEAST if score >= beta else tables.AT_MOST):
                return score
        guess = self.guesses[node.ply] = self.judge.guess(node, parent)
        calm = not principal and node.threat == roads.NO_MOVE and beta > -_PROVEN
        if calm and depth <= _DEEPEST_MARGIN and guess - _MARGIN - _MARGIN_PER_PLY * depth >= beta:
            return (guess + beta) >> 1
        if depth >= 4 and not entry:
            depth -= 1
        return self._expand(node, depth, alpha, beta, entry, roads.NO_MOVE)

    def _expand(self, node: Node, depth: int, alpha: int, beta: int, entry: int, skip: int) -> int:
        """Try a node's moves. With a move to `skip`, the result is not remembered."""
        remembered = tables.move_in(entry) if entry and skip == roads.NO_MOVE else roads.NO_MOVE
        if remembered != roads.NO_MOVE and node.board.fault(remembered) != core.LEGAL:
            remembered = roads.NO_MOVE
        extension = 0
        if remembered != roads.NO_MOVE and self._may_be_singular(node, entry, depth):
            # If no other move comes close, the remembered one deserves a deeper look.
            bar = tables.score_in(entry) - _SINGULAR_PER_PLY * depth
            others = self._expand(node, (depth - 1) >> 1, bar - 1, bar, 0, remembered)
            if others >= bar >= beta:
                return bar
            extension = others < bar

        node.open()
        principal = beta > alpha + 1
        enough = self._moves_worth_trying(node, depth, alpha)
        best, best_move, tried, draws = -_UNSETTLED, roads.NO_MOVE, 0, self.path_draws
        move, ranked = remembered, False
        while not self.stopped and alpha < beta and (tried < enough or best < -_PROVEN):
            if move == roads.NO_MOVE:
                if not ranked:
                    self.history.rank(node, remembered if skip == roads.NO_MOVE else skip)
                    ranked = True
                move = self.history.take_best(node)
                if move == roads.NO_MOVE:
                    break
            if node.ply or move not in self.left_out:
                score = -self._enter(node, move)
                if score == -_UNSETTLED:
                    onward = depth - 1 + (extension if move == remembered else 0)
                    score = self._try(node, onward, alpha, beta, tried, principal)
                    node.tried[min(tried, 31)] = move
                    tried += 1
                if score > best and not self.stopped:
                    best = score
                    if score > alpha:
                        alpha, best_move = score, move
                        if principal:
                            node.extend_line(move)
            move = roads.NO_MOVE

        if best == -_UNSETTLED:
            return node.ply + 2 - _WIN
        if not self.stopped and skip == roads.NO_MOVE and (node.ply or not self.left_out):
            bounds = tables.AT_MOST if best < beta else 0
            if best_move != roads.NO_MOVE:
                bounds |= tables.AT_LEAST
                self._reward(node, best_move, depth, tried)
            # A draw by repetition holds only for this path.
            if best == 0 and self.path_draws != draws:
                bounds = 0
            self._remember(
                node, remembered if best_move == roads.NO_MOVE else best_move, best, depth, bounds
            )
        return best

    def _may_be_singular(self, node: Node, entry: int, depth: int) -> bool:
        if depth < _SINGULAR_DEPTH or not 0 < node.ply < 2 * self.root_depth:
            return False
        reliable = tables.bounds_in(entry) & tables.AT_LEAST and tables.depth_in(entry) >= depth - 3
        return reliable != 0 and -_PROVEN < tables.score_in(entry) < _PROVEN

    def _moves_worth_trying(self, node: Node, depth: int, alpha: int) -> int:
        if node.ply == 0:
            return _UNSETTLED
        enough = 5 + ((3 * depth * depth) >> 1)
        hopeless = self.guesses[node.ply] + _HOPELESS_PER_PLY * (depth + 1) <= alpha
        if hopeless and node.threat == roads.NO_MOVE:
            return enough >> 1
        return enough

    def _try(
        self, node: Node, depth: int, alpha: int, beta: int, tried: int, principal: bool
    ) -> int:
        """Search the move that was just entered: the later it comes, the more cheaply at first."""
        if tried:
            cut = self._reduction(node, depth, tried, principal) if depth else 0
            score = -self._visit(node, depth - cut, -alpha - 1, -alpha)
            if score > alpha and cut:
                score = -self._visit(node, depth, -alpha - 1, -alpha)
            if score <= alpha or not principal:
                return score
        return -self._visit(node, depth, -beta, -alpha)

    def _reduction(self, node: Node, depth: int, tried: int, principal: bool) -> int:
        """Threats, and moves that were good elsewhere, are cut short less."""
        lateness = _LOG[min(depth + 1, 63)] * _LOG[min(tried + 1, 63)]
        plies = 1 - principal - 2 * (node.child.threat != roads.NO_MOVE)
        fine = lateness * 1024 // _LATENESS_PER_PLY
        fine -= (self.history.merit(node, node.child.move) * (1048576 // _MERIT_PER_PLY)) >> 10
        return max(0, min(plies + (fine >> 10), depth))

    def _reward(self, node: Node, best_move: int, depth: int, tried: int) -> None:
        bonus = min(250 * depth - 100, 1500)
        node.killer = best_move
        self.history.reward(node, best_move, bonus)
        for index in range(min(tried, 32)):
            if node.tried[index] != best_move:
                self.history.reward(node, node.tried[index], -bonus >> 1)

    def _remember(self, node: Node, move: int, score: int, depth: int, bounds: int) -> None:
        self.table.store(node.key, move, _seen_from(score, node.ply), depth, bounds)
        error = score - self.guesses[node.ply]
        if -_PROVEN < score < _PROVEN and bounds & (
            tables.AT_LEAST if error > 0 else tables.AT_MOST
        ):
            self.judge.correct(node, error, depth)


def _seen_from(score: int, plies_on: int) -> int:
    """A score whose distance to the end is counted from that many plies further on."""
    return score + plies_on if score > _PROVEN else score - plies_on if score < -_PROVEN else score
