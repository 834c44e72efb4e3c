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
# Guesses shrink further, so that none looks as good as a certain win.
_TRUST_IN_GUESSES = 0.8
_NO_GUARANTEE = -1.0
ROUNDING = 1e-12
_CHECK_EVERY = 32


class OutOfTime(Exception):  # noqa: N818
    """Unwinds a search that has used up its budget."""


class _Entry(NamedTuple):
    depth: int
    scores: Scores
    move: Any
    at_least: bool  # The mover gets this or more.
    at_most: bool  # The mover gets this or less.
    guessed: bool


class Search:
    """The tables and counters of one decision.

    Attributes:
        guesses: Grows whenever a result rests on `evaluate`. If it stands still over a search,
            going deeper would change nothing.
    """

    def __init__(self, seats: int, should_stop: Callable[[], bool]) -> None:
        self.nodes = 0
        self.guesses = 0
        self._seats = seats
        self._should_stop = should_stop
        self._repetitions = 0
        # Scores depend on the distance from the root, so that is part of the key.
        self.table: dict[tuple[State[Any], int], _Entry] = {}
        self._cutoffs: dict[Any, int] = {}

    def score_move(self, state: State[Any], move: Any, depth: int, to_beat: float | None) -> float:
        """The mover's share after a move. If that is at most `to_beat`, it may be less still."""
        floors = [_NO_GUARANTEE] * self._seats
        if to_beat is not None:
            floors[state.player] = to_beat
        return self._visit(state.apply_unchecked(move), depth - 1, 1, floors)[state.player]

    def is_won(self, share: float) -> bool:
        """Whether a share stands for a certain and undivided win."""
        return share >= self._shrink((1,), 1 - MAX_DEPTH * _DECAY_PER_PLY)[0]

    def _visit(self, state: State[Any], depth: int, ply: int, floors: list[float]) -> Scores:
        self.nodes += 1
        if self.nodes % _CHECK_EVERY == 0 and self._should_stop():
            raise OutOfTime
        outcome = state.outcome()
        if outcome is not None:
            if not state.without_history().is_terminal():
                self._repetitions += 1
            return self._shrink(outcome.scores, 1 - ply * _DECAY_PER_PLY)
        if depth == 0:
            self.guesses += 1
            return self._shrink(state.evaluate(), _TRUST_IN_GUESSES)
        return self._expand(state, depth, ply, floors)

    def _expand(self, state: State[Any], depth: int, ply: int, floors: list[float]) -> Scores:
        mover = state.player
        floor = floors[mover]
        ceiling = 1 - max([_NO_GUARANTEE, *floors[:mover], *floors[mover + 1 :]]) - ROUNDING
        key = state.without_history(), ply
        entry = self.table.get(key)
        if entry is not None and _settles(entry, depth, entry.scores[mover], floor, ceiling):
            self.guesses += entry.guessed
            return entry.scores

        guesses, repetitions = self.guesses, self._repetitions
        best: Scores = (_NO_GUARANTEE,) * self._seats
        best_move = None
        for move in self._ordered(state.legal_moves(), entry):
            child = state.apply_unchecked(move)
            guaranteed = max(floor, best[mover])
            nearest_only = self._seats > 2 and child.player != mover
            child_floors = [_NO_GUARANTEE] * self._seats if nearest_only else floors.copy()
            child_floors[mover] = guaranteed
            scores = self._visit(child, depth - 1, ply + 1, child_floors)
            if scores[mover] > best[mover]:
                best, best_move = scores, move
                if best[mover] >= ceiling:
                    self._cutoffs[move] = self._cutoffs.get(move, 0) + depth * depth
                    break

        # A result that a repetition had a part in holds only for this path.
        if self._repetitions == repetitions:
            if len(self.table) >= TABLE_SIZE:
                self.table.clear()
            share, guessed = best[mover], self.guesses != guesses
            self.table[key] = _Entry(
                depth, best, best_move, share > floor, share < ceiling, guessed
            )
        return best

    def _ordered(self, moves: Sequence[Any], entry: _Entry | None) -> list[Any]:
        """The best move of the last search first, then those that most often cut a branch."""
        cutoffs = self._cutoffs
        ordered = sorted(moves, key=lambda move: -cutoffs.get(move, 0))
        if entry is not None and entry.move in ordered:
            ordered.remove(entry.move)
            ordered.insert(0, entry.move)
        return ordered

    def _shrink(self, scores: Scores, factor: float) -> Scores:
        even = 1 / self._seats
        return tuple([even + (score - even) * factor for score in scores])


def _settles(entry: _Entry, depth: int, share: float, floor: float, ceiling: float) -> bool:
    """Whether a stored result is good enough to stand for a new search."""
    if entry.depth < depth and entry.guessed:
        return False
    if entry.at_least and entry.at_most:
        return True
    return (entry.at_least and share >= ceiling) or (entry.at_most and share <= floor)
