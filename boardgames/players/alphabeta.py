"""Alpha-beta search that backs up one score for each seat.

Each seat maximizes its own share. Shares sum to 1, so a branch is cut once the mover's share
leaves another seat no more than it can already get elsewhere. With two seats that is ordinary
alpha-beta. With more, only the nearest other mover's guarantee is safe to use.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from boardgames.core.protocol import State

Scores = tuple[float, ...]

MAX_DEPTH = 100
TABLE_SIZE = 100_000
# Results shrink toward equal shares with distance, so sooner wins and later losses rank higher.
_DECAY_PER_PLY = 1e-3
# Heuristic scores shrink further, so that none looks as good as a certain win.
_HEURISTIC_WEIGHT = 0.8
_NO_BOUND = -1.0
ROUNDING = 1e-12
_CHECK_EVERY = 32


class OutOfTime(Exception):  # noqa: N818
    """Unwinds a search that has used up its budget."""


class _Entry(NamedTuple):
    depth: int
    scores: Scores
    move: Any
    is_lower_bound: bool
    is_upper_bound: bool
    is_heuristic: bool


class Search:
    """The tables and counters of one decision.

    Attributes:
        evaluations: Grows whenever a result rests on `evaluate`. If it stands still over a search,
            going deeper would change nothing.
    """

    def __init__(self, seats: int, should_stop: Callable[[], bool]) -> None:
        self.nodes = 0
        self.evaluations = 0
        self._seats = seats
        self._should_stop = should_stop
        self._repetitions = 0
        # Scores depend on the distance from the root, so that is part of the key.
        self.table: dict[tuple[State[Any], int], _Entry] = {}
        self._history: dict[Any, int] = {}

    def score_move(self, state: State[Any], move: Any, depth: int, to_beat: float | None) -> float:
        """The mover's share after a move. If that is at most `to_beat`, it may be less still."""
        alphas = [_NO_BOUND] * self._seats
        if to_beat is not None:
            alphas[state.player] = to_beat
        return self._visit(state.apply_unchecked(move), depth - 1, 1, alphas)[state.player]

    def is_won(self, share: float) -> bool:
        """Whether a share stands for a certain and undivided win."""
        return share >= self._shrink((1,), 1 - MAX_DEPTH * _DECAY_PER_PLY)[0]

    def _visit(self, state: State[Any], depth: int, ply: int, alphas: list[float]) -> Scores:
        self.nodes += 1
        if self.nodes % _CHECK_EVERY == 0 and self._should_stop():
            raise OutOfTime
        outcome = state.outcome()
        if outcome is not None:
            if not state.without_history().is_terminal():
                self._repetitions += 1
            return self._shrink(outcome.scores, 1 - ply * _DECAY_PER_PLY)
        if depth == 0:
            self.evaluations += 1
            return self._shrink(state.evaluate(), _HEURISTIC_WEIGHT)
        return self._expand(state, depth, ply, alphas)

    def _expand(self, state: State[Any], depth: int, ply: int, alphas: list[float]) -> Scores:
        mover = state.player
        alpha = alphas[mover]
        beta = 1 - max([_NO_BOUND, *alphas[:mover], *alphas[mover + 1 :]]) - ROUNDING
        key = state.without_history(), ply
        entry = self.table.get(key)
        if entry is not None and _allows_cutoff(entry, depth, entry.scores[mover], alpha, beta):
            self.evaluations += entry.is_heuristic
            return entry.scores

        evaluations, repetitions = self.evaluations, self._repetitions
        best: Scores = (_NO_BOUND,) * self._seats
        best_move = None
        for move in self._ordered(state.legal_moves(), entry):
            child = state.apply_unchecked(move)
            guaranteed = max(alpha, best[mover])
            nearest_only = self._seats > 2 and child.player != mover
            child_alphas = [_NO_BOUND] * self._seats if nearest_only else alphas.copy()
            child_alphas[mover] = guaranteed
            scores = self._visit(child, depth - 1, ply + 1, child_alphas)
            if scores[mover] > best[mover]:
                best, best_move = scores, move
                if best[mover] >= beta:
                    self._history[move] = self._history.get(move, 0) + depth * depth
                    break

        # Skip storing a result that depends on a repetition, since it holds only for this path.
        if self._repetitions == repetitions:
            if len(self.table) >= TABLE_SIZE:
                self.table.clear()
            share, is_heuristic = best[mover], self.evaluations != evaluations
            self.table[key] = _Entry(
                depth, best, best_move, share > alpha, share < beta, is_heuristic
            )
        return best

    def _ordered(self, moves: Sequence[Any], entry: _Entry | None) -> list[Any]:
        """Move ordering: the table's move first, then by the history heuristic."""
        history = self._history
        ordered = sorted(moves, key=lambda move: -history.get(move, 0))
        if entry is not None and entry.move in ordered:
            ordered.remove(entry.move)
            ordered.insert(0, entry.move)
        return ordered

    def _shrink(self, scores: Scores, factor: float) -> Scores:
        even = 1 / self._seats
        return tuple([even + (score - even) * factor for score in scores])


def _allows_cutoff(entry: _Entry, depth: int, share: float, alpha: float, beta: float) -> bool:
    """Whether a table entry is deep enough, and bounded the right way, to replace a search."""
    if entry.depth < depth and entry.is_heuristic:
        return False
    if entry.is_lower_bound and entry.is_upper_bound:
        return True
    return (entry.is_lower_bound and share >= beta) or (entry.is_upper_bound and share <= alpha)
