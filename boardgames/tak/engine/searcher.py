"""Iterative deepening with aspiration windows and time management."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from math import exp, inf
from time import perf_counter
from typing import NamedTuple, Self

import attrs

from boardgames.options.domains import MAX_WORK
from boardgames.tak._codes import NO_MOVE
from boardgames.tak.engine._network import FIRST_SCALE, Network
from boardgames.tak.engine._parameters import Parameters
from boardgames.tak.engine._search import PROVEN, WIN, Search
from boardgames.tak.engine._table import TranspositionTable
from boardgames.tak.engine.forced_wins import ForcedWins
from boardgames.tak.engine.parallel import helped_by
from boardgames.tak.engine.weights import shipped_network
from boardgames.tak.game import Tak
from boardgames.tak.moves import TakMove, move_table
from boardgames.tak.state import TakState

MAX_DEPTH = 40
NO_NODE_LIMIT = MAX_WORK
MEGABYTE = 1 << 20
TABLE_MEGABYTES = 64
# About what one more flat adds to a score in the middle of a game.
_FLAT = 90
_ASPIRATION_WINDOW = 40
_INFINITY = WIN + 1
_PLIES_TO_SEE_A_LOSS = 2
# A shallower iteration ends before a thread has started.
_FIRST_PARALLEL_DEPTH = 6
# The soft time limit's factor, by how many iterations in a row had the same best move.
_TIME_FACTORS = (1.8, 1.3, 1.0, 0.85, 0.7)


@attrs.frozen(kw_only=True)
class Limits:
    """Search limits. The targets are soft limits, checked only between iterations."""

    depth: int = MAX_DEPTH
    nodes: int = NO_NODE_LIMIT
    seconds: float = inf
    target_nodes: float = inf
    target_seconds: float = inf
    should_stop: Callable[[], bool] = bool
    root_moves: Sequence[TakMove] | None = None  # The moves to choose among, if not all.

    def on_clock(self, state: TakState, clock: float, increment: float) -> "Limits":
        """These limits, within a share of the clock that leaves enough for the rest of the game."""
        pieces = min(sum(state.reserve(seat)) for seat in range(2))
        # Hold some time back for move overhead and scheduling delays.
        usable = max(0.97 * clock - 0.1, 0.1 * clock)
        share = usable / (5 + 0.8 * pieces) + 0.85 * increment
        seconds = min(self.seconds, 3 * share, 0.5 * usable)
        return attrs.evolve(self, seconds=seconds, target_seconds=0.65 * share)


class SearchResult(NamedTuple):
    """A score for the mover, and the move codes that lead to it."""

    score: int
    codes: list[int]
    depth: int

    @property
    def centiflats(self) -> int:
        return self.score if self.ends_in else round(100 * self.score / _FLAT)

    @property
    def chance(self) -> float:
        return 1 / (1 + exp(-self.score / FIRST_SCALE))

    @property
    def ends_in(self) -> int | None:
        return WIN - abs(self.score) if abs(self.score) > PROVEN else None


class Searcher:
    """Searches positions of one game, and keeps its tables between moves.

    `changes` are to the search's parameters, for the tuner.
    """

    def __init__(
        self,
        game: Tak,
        network: Network | None,
        table_bytes: int,
        threads: int = 1,
        changes: Mapping[str, int] | None = None,
    ) -> None:
        self.game = game
        self._table = TranspositionTable(table_bytes)
        half_komi, no_progress = int(2 * game.komi), game.no_progress or 0
        params = Parameters(changes or {})
        self.searches = [
            Search(half_komi, no_progress, network, self._table, params) for _ in range(threads)
        ]
        self.search = self.searches[0]
        self._forced = ForcedWins(game, self.search)

    @property
    def nodes(self) -> int:
        """Of all threads, in the last search."""
        return sum(search.nodes for search in self.searches)

    def add_noise(self, noise: int, seed: int) -> None:
        """From now on, evaluations are wrong by up to so much."""
        for search in self.searches:
            search.evaluator.noise, search.evaluator.seed = noise, seed

    @classmethod
    def with_shipped_network(cls, game: Tak) -> Self:
        """With the package's network for this size, if it has one."""
        return cls(game, shipped_network(game.size), TABLE_MEGABYTES * MEGABYTE)

    def deepen(
        self,
        state: TakState,
        limits: Limits,
        *,
        lines: int = 1,
        began: float | None = None,
        earlier: Sequence[int] = (),
    ) -> Generator[list[SearchResult], None, None]:
        """The best few moves after each depth, at least once. The game must not be over.

        `earlier` holds the earlier positions' hash keys, which a state has only under a draw rule.
        Helper threads run until the generator ends or is closed.
        """
        began = perf_counter() if began is None else began
        search, history = self.search, state._history
        plies = 0 if self.game.no_progress else len(earlier)
        if history:
            plies, earlier = history.reversible_plies, history.earlier[0] or earlier
        self._table.new_search()
        self._forced.set_up(state, plies, earlier)
        for each in self.searches:
            each.set_up(state._board, plies, earlier)
            each.node_limit, each.deadline = limits.nodes, began + limits.seconds
        search.should_stop = lambda: (
            perf_counter() - began >= limits.seconds or limits.should_stop()
        )
        allowed = limits.root_moves
        barred = [] if allowed is None else [m._code for m in {*state.legal_moves()} - {*allowed}]
        best: list[SearchResult] = []
        stable = 0
        with ExitStack() as threads:
            for depth in range(1, limits.depth + 1):
                if depth == _FIRST_PARALLEL_DEPTH:
                    threads.enter_context(self._helpers(limits, best, lines, barred))
                found = _best_lines(search, depth, best, lines, barred)
                same_move = found and best and found[0].codes[0] == best[0].codes[0]
                stable = stable + 1 if same_move else 0
                if found and not (search.stopped and len(found) < len(best)):
                    best = found
                # Under a threat only defenses are searched, and all of them may be barred.
                if not best or (search.stopped and depth <= _PLIES_TO_SEE_A_LOSS):
                    yield self._with_safe_move_first(state, best, lines, allowed)
                    return
                is_open = lines == 1 and not best[0].ends_in
                if is_open and (win := self._forced.win()) and win[1][0] not in barred:
                    yield [SearchResult(WIN - win[0], win[1], depth)]
                    return
                yield best
                if is_open and not search.stopped and self._forced.refutes(best[0].codes[0]):
                    continue
                target = limits.target_seconds * _TIME_FACTORS[min(stable, len(_TIME_FACTORS) - 1)]
                if (
                    search.stopped
                    or search.nodes >= limits.target_nodes
                    or perf_counter() - began >= target
                    or all(WIN - abs(result.score) <= depth // 2 + 1 for result in best)
                ):
                    return

    def _helpers(
        self, limits: Limits, earlier: list[SearchResult], lines: int, barred: list[int]
    ) -> AbstractContextManager[None]:
        """They deepen on their own, since restarting them each iteration stalls the main thread."""

        def assist(helper: Search, number: int) -> None:
            found = earlier
            for depth in range(_FIRST_PARALLEL_DEPTH + number % 2, limits.depth + 1):
                found = _best_lines(helper, depth, found, lines, barred)
                if helper.stopped:
                    return

        share = (limits.nodes - self.nodes) // len(self.searches)
        for search in self.searches:
            search.node_limit = search.nodes + share
        return helped_by(self.searches[1:], assist)

    def _with_safe_move_first(
        self,
        state: TakState,
        found: list[SearchResult],
        lines: int,
        allowed: Sequence[TakMove] | None,
    ) -> list[SearchResult]:
        """Take a win in one, or else stop a loss in one. This overwrites the search's root."""
        table = move_table(state.game.size)
        moves = [table.move(result.codes[0]) for result in found]
        moves += allowed or state.legal_moves()
        if move := next((move for move in moves if wins(state, move)), None):
            score = WIN - 1
        elif move := next((move for move in moves if not self._loses(state, move)), None):
            score = 0
        else:
            move, score = moves[0], 2 - WIN
        if found and move is moves[0]:
            return found
        others = [result for result in found if result.codes[0] != move._code]
        return [SearchResult(score, [move._code], 0), *others][:lines]

    def _loses(self, state: TakState, move: TakMove) -> bool:
        """Whether a move loses at once, or to the reply."""
        after = state.apply(move)
        if after.is_terminal():
            return after.scores()[state.player] == 0
        node = self.search.root
        node.set_up(after._board, 0)
        if node.road_move() != NO_MOVE:
            return True
        return node.may_end_otherwise() and any(wins(after, one) for one in after.legal_moves())


def _best_lines(
    search: Search, depth: int, earlier: Sequence[SearchResult], lines: int, barred: list[int]
) -> list[SearchResult]:
    found: list[SearchResult] = []
    for rank in range(lines):
        search.exclude(barred + [result.codes[0] for result in found])
        expected = earlier[rank].score if rank < len(earlier) and depth > 3 else WIN
        if result := _best_line(search, depth, expected):
            found.append(result)
        if search.stopped or not result:
            break
    return sorted(found, key=lambda result: -result.score)


def _best_line(search: Search, depth: int, expected: int) -> SearchResult | None:
    """Aspiration search: widen the window around the expected score until the score fits."""
    result = None
    width = _ASPIRATION_WINDOW if abs(expected) < PROVEN else 2 * _INFINITY
    alpha, beta = max(expected - width, -_INFINITY), min(expected + width, _INFINITY)
    while True:
        score = search.run(depth, alpha, beta)
        if codes := search.root.best_line():
            result = SearchResult(score, codes, depth)
        width *= 3
        if search.stopped:
            return result
        if score <= alpha:
            alpha = max(score - width, -_INFINITY)
        elif score >= beta:
            beta = min(score + width, _INFINITY)
        else:
            return result


def wins(state: TakState, move: TakMove) -> bool:
    outcome = state.apply(move).outcome()
    return outcome is not None and outcome.winners == (state.player,)


class SearcherCache:
    """Keeps a searcher, and so its tables, while all that it was made from stays the same."""

    def __init__(self) -> None:
        self._searcher: Searcher | None = None
        self._made_from: object = None

    def of(self, game: Tak, network: Network | None, megabytes: int, threads: int) -> Searcher:
        wanted = game, network, megabytes * MEGABYTE, threads
        if not self._searcher or self._made_from != wanted:
            self.forget()  # So that two tables never exist at once.
            self._searcher, self._made_from = Searcher(*wanted), wanted
        return self._searcher

    def forget(self) -> None:
        self._searcher = None
