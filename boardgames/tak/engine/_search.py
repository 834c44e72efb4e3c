"""Principal variation search to one depth. Compiled like `_board`.

Scores are the mover's. A win in `n` plies from the root is `WIN - n`.
"""

from collections.abc import Callable, Sequence
from math import inf

import boardgames.tak._board as core
import boardgames.tak.engine._node as nodes
import boardgames.tak.engine._selectivity as selectivity
import boardgames.tak.engine._table as tables
from boardgames.tak._board import Board
from boardgames.tak._codes import NO_MOVE, zeros
from boardgames.tak._movegen import MoveList
from boardgames.tak._primitives import nogil, perf_counter
from boardgames.tak.engine._evaluation_cache import EvaluationCache
from boardgames.tak.engine._evaluator import Evaluator
from boardgames.tak.engine._network import Network
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._ordering import Ordering
from boardgames.tak.engine._parameters import Parameters
from boardgames.tak.engine._table import TranspositionTable

WIN = 30_000
PROVEN = 29_000
_NEEDS_SEARCH = 31_000
_HISTORY_PLIES = 100
# Marks a table entry that a proof search made.
_PROOF_DEPTH = 63
_CALLBACKS_A_SECOND = 100
# Taking the interpreter lock back from a busy thread takes longer than a shallower search does.
_UNLOCKED_DEPTH = 4

_SINGULAR_DEPTH, _SINGULAR_PER_PLY = 6, 3


class Search:
    """The tables of one player in one game.

    Attributes:
        nodes: How many moves have been played in searches.
        node_limit: The search stops when `nodes` reaches this.
        deadline: Or when `perf_counter` reaches this.
        should_stop: Polled periodically, which also lets Ctrl-C through.
        stopped: Whether the last search was cut short.
    """

    def __init__(
        self,
        half_komi: int,
        no_progress: int,
        network: Network | None,
        table: TranspositionTable,
        params: Parameters,
    ) -> None:
        self.root = Node(half_komi)
        self.evaluator = Evaluator(network, params)
        self.cache = EvaluationCache()
        self.ordering = Ordering(network.prior if network else None, params)
        self.table = table
        self.params = params
        self.no_progress = no_progress
        self.nodes = self.node_limit = self.next_poll = self.path_draws = self.root_depth = 0
        self.should_stop: Callable[[], bool] = bool
        self.stopped = False
        self.deadline = self.next_callback = inf
        self.excluded = MoveList()
        if not core.COMPILED:
            self.keys = zeros(_HISTORY_PLIES + nodes.MAX_PLIES + 1)

    def set_up(self, board: Board, reversible_plies: int, earlier: Sequence[int]) -> None:
        """`earlier` are the keys of the positions before this one, in order, as far as known."""
        self.root.set_up(board, reversible_plies)
        self.evaluator.start(self.root)
        for back in range(1, _HISTORY_PLIES + 1):
            known = back <= len(earlier)
            self.keys[_HISTORY_PLIES - back] = earlier[len(earlier) - back] if known else 0
        self.nodes = 0

    def exclude(self, moves: Sequence[int]) -> None:
        """Set the legal moves that are not to be tried at the root."""
        self.excluded.length = len(moves)
        for index in range(self.excluded.length):
            self.excluded.moves[index] = moves[index]

    def store_win(self, key: int, move: int, plies: int) -> None:
        self.table.store(key, move, WIN - plies, _PROOF_DEPTH, tables.LOWER_BOUND)

    def run(self, depth: int, alpha: int, beta: int) -> int:
        """The root's score. Its line is filled if a move beat `alpha`, even in a stopped search."""
        self.stopped = False
        self.next_callback = 0
        self._poll()
        # A line is extended only in its first `2 * depth` plies.
        self.root.reserve(min(3 * depth, nodes.MAX_PLIES - 1))
        self.root_depth = depth
        self.root.line_length = 0
        if self.root.find_threat() and self.root.winning_move() != NO_MOVE:
            self.root.threat = NO_MOVE  # There is no need to answer it.
        self.keys[_HISTORY_PLIES] = self.root.key
        self.root.estimate = self.evaluator.estimate(self.root)
        self.root.static = self.evaluator.corrected(self.root)
        entry = self.table.find(self.root.key)
        if depth < _UNLOCKED_DEPTH:
            return self._expand(self.root, depth, alpha, beta, entry, NO_MOVE, False)
        with nogil:
            return self._expand(self.root, depth, alpha, beta, entry, NO_MOVE, False)

    def _poll(self) -> None:
        now = perf_counter()
        if now >= self.next_callback:
            self.next_callback = now + 1.0 / _CALLBACKS_A_SECOND
            self._call_back()
        self.stopped |= self.nodes >= self.node_limit or now >= self.deadline
        self.next_poll = min(self.nodes + nodes.POLL_EVERY, self.node_limit)

    def _call_back(self) -> None:
        """The only part of a search that takes the interpreter lock."""
        if self.should_stop():
            self.stopped = True

    def _is_excluded(self, move: int) -> bool:
        for index in range(self.excluded.length):  # noqa: SIM110
            if self.excluded.moves[index] == move:
                return True
        return False

    def _enter(self, node: Node, depth: int) -> int:
        """Count a new node. Return its score if it is decided, or else `_NEEDS_SEARCH`."""
        if depth > 0:
            self.table.fetch_early(node.key)
        self.nodes += 1
        if self.nodes >= self.next_poll:
            self._poll()
        node.line_length = 0
        node.is_cached = self.cache.load(node)
        if not node.is_cached:
            node.measure_roads()
            result = node.result()
            if result != nodes.OPEN:
                return result * (WIN - node.ply)
        self.keys[_HISTORY_PLIES + node.ply] = node.key
        if node.reversible_plies and self._is_drawn(node):
            self.path_draws += 1
            return 0
        if node.is_cached:
            return _NEEDS_SEARCH
        winner = node.winning_move()
        if winner != NO_MOVE:
            node.line[0], node.line_length = winner, 1
            return WIN - node.ply - 1
        node.find_threat()
        return _NEEDS_SEARCH

    def _is_drawn(self, node: Node) -> bool:
        """Twofold repetition counts as a draw, with or without a draw rule; so does no progress."""
        here = _HISTORY_PLIES + node.ply
        back = 2
        while back <= min(node.reversible_plies, here):
            if self.keys[here - back] == node.key:
                return True
            back += 2
        return node.reversible_plies == self.no_progress

    def _static(self, node: Node) -> int:
        if not node.is_evaluated:
            if not node.is_cached:
                node.estimate = self.evaluator.estimate(node)
                self.cache.store(node)
            node.static, node.is_evaluated = self.evaluator.corrected(node), True
        return node.static

    def _negamax(self, node: Node, depth: int, alpha: int, beta: int, is_cut: bool) -> int:
        """Search a node that has been entered, and return its score."""
        node.line_length = 0
        if depth <= 0 or node.child is None:
            return self._static(node)
        if alpha >= WIN - node.ply - 1:
            return alpha
        is_pv = beta > alpha + 1
        entry = self.table.find(node.key)
        score = _shift_mate_score(tables.score_in(entry), -node.ply)
        is_proved = tables.depth_in(entry) == _PROOF_DEPTH
        if is_proved and node.board.fault(tables.move_in(entry)) == core.LEGAL:
            node.line[0], node.line_length = tables.move_in(entry), 1
            return score
        is_deep_enough = not is_pv and tables.depth_in(entry) >= depth
        if is_deep_enough and tables.bounds_in(entry) & _bound_for(score >= beta):
            return score
        static = self._static(node)
        if (
            not is_pv
            and beta > -PROVEN
            and selectivity.is_far_above(self.params, node, depth, beta)
        ):
            return (static + beta) >> 1
        if depth >= 4 and not entry:
            depth -= 1  # Internal iterative reduction.
        if node.is_cached:
            node.measure_roads()
            self.evaluator.update_acc(node)
            node.is_cached = False
        return self._expand(node, depth, alpha, beta, entry, NO_MOVE, is_cut)

    def _expand(
        self, node: Node, depth: int, alpha: int, beta: int, entry: int, skip: int, is_cut: bool
    ) -> int:
        """The move loop. With a move to `skip`, as in a singular search, nothing is stored."""
        tt_move = tables.move_in(entry) if entry and skip == NO_MOVE else NO_MOVE
        if tt_move != NO_MOVE and node.board.fault(tt_move) != core.LEGAL:
            tt_move = NO_MOVE
        extension = 0
        if tt_move != NO_MOVE and self._may_be_singular(node, entry, depth):
            # Singular extension: search the table's move deeper if no other comes close.
            s_beta = tables.score_in(entry) - _SINGULAR_PER_PLY * depth
            others = self._expand(node, (depth - 1) >> 1, s_beta - 1, s_beta, 0, tt_move, is_cut)
            if others >= s_beta >= beta:
                return s_beta
            extension = others < s_beta

        node.open()
        is_pv = beta > alpha + 1
        move_limit = selectivity.late_move_limit(self.params, node, depth, alpha)
        best, best_move, tried, draws = -_NEEDS_SEARCH, NO_MOVE, 0, self.path_draws
        # The first move often cuts off, so it is tried before any others are generated.
        first = move = self._legal_killer(node) if tt_move == skip == NO_MOVE else tt_move
        ranked, node.rating = False, 0
        while not self.stopped and alpha < beta and (tried < move_limit or best < -PROVEN):
            if move == NO_MOVE:
                if not ranked:
                    min_gain = selectivity.least_gain(self.params, node, depth)
                    self.ordering.rank(node, first if skip == NO_MOVE else skip, min_gain)
                    ranked = True
                move = self.ordering.pick_next(node)
                is_hopeless = selectivity.is_rated_too_low(self.params, node, depth)
                if move == NO_MOVE or (is_hopeless and best > -PROVEN):
                    break
            if node.ply or not self._is_excluded(move):
                node.child.follow(node, move)
                score = -self._enter(node.child, depth - 1)
                if score == -_NEEDS_SEARCH:
                    new_depth = depth - 1 + (extension if move == tt_move else 0)
                    score = self._pvs(node, new_depth, alpha, beta, tried, is_pv, is_cut)
                    node.tried[min(tried, 31)] = move
                    tried += 1
                if score > best and not self.stopped:
                    best = score
                    if score > alpha:
                        alpha, best_move = score, move
                        if is_pv:
                            node.extend_line(move)
            move = NO_MOVE

        if best == -_NEEDS_SEARCH:
            return node.ply + 2 - WIN
        if not self.stopped and skip == NO_MOVE and (node.ply or not self.excluded.length):
            bounds = tables.UPPER_BOUND if best < beta else 0
            if best_move != NO_MOVE:
                bounds |= tables.LOWER_BOUND
                self._update_history(node, best_move, depth, tried)
            # A draw by repetition holds only for this path.
            if best == 0 and self.path_draws != draws:
                bounds = 0
            move = tt_move if best_move == NO_MOVE else best_move
            self._store(node, move, best, depth, bounds)
        return best

    def _legal_killer(self, node: Node) -> int:
        if node.ply == 0 or node.threat != NO_MOVE or node.board.fault(node.killer) != core.LEGAL:
            return NO_MOVE
        return node.killer

    def _may_be_singular(self, node: Node, entry: int, depth: int) -> bool:
        if depth < _SINGULAR_DEPTH or not 0 < node.ply < 2 * self.root_depth:
            return False
        reliable = tables.bounds_in(entry) & tables.LOWER_BOUND
        if not reliable or tables.depth_in(entry) < depth - 3:
            return False
        return -PROVEN < tables.score_in(entry) < PROVEN

    def _pvs(
        self, node: Node, depth: int, alpha: int, beta: int, tried: int, is_pv: bool, is_cut: bool
    ) -> int:
        """Search the last move: with a reduced null window first, and again if it beats alpha."""
        if tried:
            self._static(node.child)
            reduction = selectivity.late_move_reduction(
                self.params, node, depth, alpha, tried, is_pv, is_cut
            )
            score = -self._negamax(node.child, depth - reduction, -alpha - 1, -alpha, True)
            if score > alpha and reduction:
                score = -self._negamax(node.child, depth, -alpha - 1, -alpha, not is_cut)
            if score <= alpha or not is_pv:
                return score
        return -self._negamax(node.child, depth, -beta, -alpha, not (is_pv or is_cut))

    def _update_history(self, node: Node, best_move: int, depth: int, tried: int) -> None:
        bonus = (self.params.history_per_ply * min(5 * depth - 2, 30)) // 5
        node.killer = best_move
        self.ordering.update(node, best_move, bonus)
        malus = (bonus * self.params.history_malus) >> 6
        for index in range(min(tried, 32)):
            if node.tried[index] != best_move:
                self.ordering.update(node, node.tried[index], -malus)

    def _store(self, node: Node, move: int, score: int, depth: int, bounds: int) -> None:
        self.table.store(node.key, move, _shift_mate_score(score, node.ply), depth, bounds)
        error = score - node.static
        if -PROVEN < score < PROVEN and bounds & _bound_for(error > 0):
            self.evaluator.update_correction(node, error, depth)


def _bound_for(is_above: bool) -> int:
    return tables.LOWER_BOUND if is_above else tables.UPPER_BOUND


def _shift_mate_score(score: int, plies_on: int) -> int:
    """Convert a win or loss score between root-relative and node-relative distance."""
    return score + plies_on if score > PROVEN else score - plies_on if score < -PROVEN else score
