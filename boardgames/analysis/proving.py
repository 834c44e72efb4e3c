"""Proving a win within a number of plies, by iterative deepening over an AND/OR tree."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf
from operator import itemgetter
from statistics import median_low
from typing import Any

from boardgames.analysis.symmetry import symmetries
from boardgames.analysis.value import DRAW, UNPROVED, Value
from boardgames.core.outcome import check_scores
from boardgames.core.protocol import Game, State

# Closer to the horizon than this, a search is cheaper than the technique that would shorten it.
_TABLE_FROM_PLIES = 2
_SORTING_FROM_PLIES = 3
_SYMMETRY_FROM_PLIES = 6
_REPORT_EVERY = 1 << 14

# A seat, and the share that it must get more than.
Goal = tuple[int, float]


class _Bounds:
    """Within how many plies a goal is known to be out of reach, and known to be forced."""

    __slots__ = ("forced", "move", "refuted")

    def __init__(self) -> None:
        self.refuted: float = 0
        self.forced: float = inf
        self.move: Any = None

    def work(self) -> float:
        return max(self.refuted, self.forced if self.forced < inf else 0)


class Prover:
    """The transposition table holds at most `capacity` positions."""

    def __init__(
        self, game: Game[Any], capacity: int, progress: Callable[[int], object] | None
    ) -> None:
        self.table: dict[tuple[State[Any], Goal], _Bounds] = {}
        self._capacity, self._progress = capacity, progress
        self._images = [one.state for one in symmetries(game)]
        self._searched = 0
        # Grows when a result rests on the bound. If it stands still, a refutation is for good.
        self._horizons = 0
        self._endings: set[tuple[float, ...]] = set()
        self._killers: dict[int, Any] = {}
        self._history: dict[tuple[int, Any], int] = defaultdict(int)

    def value(self, position: State[Any], max_plies: int) -> Value:
        """The value of an unfinished position that has no history."""
        seats = [position.player, 1 - position.player]
        for plies in range(1, max_plies + 1):
            for seat in seats.copy():
                horizons = self._horizons
                if self._forces(position, plies, (seat, 0.5)):
                    return self._widest_win(position, seat, plies, max_plies)
                if self._horizons == horizons:
                    seats.remove(seat)
            if not seats:
                return DRAW
        return UNPROVED

    def _widest_win(self, position: State[Any], seat: int, plies: int, max_plies: int) -> Value:
        """Raise the share that is asked for, until it cannot be forced."""

        def least_above(share: float) -> tuple[float, ...]:
            # Every ending of the proof was seen and is above the share, so this much is forced.
            return min((one for one in self._endings if one[seat] > share), key=itemgetter(seat))

        scores = least_above(0.5)
        for longer in range(plies, max_plies + 1):
            while scores[seat] < 1 and self._forces(position, longer, (seat, scores[seat])):
                scores, plies = least_above(scores[seat]), longer
        return Value(scores, plies)

    def _forces(self, position: State[Any], plies: int, goal: Goal) -> bool:
        if plies < _TABLE_FROM_PLIES:
            return self._try_moves(position, plies, goal, None)[0]
        key = position
        if plies >= _SYMMETRY_FROM_PLIES and self._images:
            key = min([image(position) for image in self._images], key=hash)
        bounds = self.table.get((key, goal)) or _Bounds()
        if bounds.forced <= plies:
            return True
        if bounds.refuted >= plies:
            self._horizons += bounds.refuted < inf
            return False
        horizons = self._horizons
        is_forced, bounds.move = self._try_moves(position, plies, goal, bounds.move)
        if is_forced:
            bounds.forced = plies
        else:
            bounds.refuted = inf if self._horizons == horizons else plies
        self._store((key, goal), bounds)
        return is_forced

    def _try_moves(
        self, position: State[Any], plies: int, goal: Goal, first: Any
    ) -> tuple[bool, Any]:
        """Whether the goal is forced, and the move that decided it, if one did."""
        seat, least = goal
        mover = position.player
        attacks = mover == seat
        for move in self._ordered(position, plies, first):
            child = position.apply_unchecked(move)
            if child.is_terminal() and (outcome := child.without_history().outcome()):
                check_scores(outcome.scores, 2)
                self._endings.add(outcome.scores)
                is_forced = outcome.scores[seat] > least
            elif plies == 1:
                self._horizons += 1
                is_forced = False
            else:
                is_forced = self._forces(child.without_history(), plies - 1, goal)
            if is_forced == attacks:
                self._killers[plies] = move
                self._history[mover, move] += plies * plies
                return attacks, move
        return not attacks, None

    def _ordered(self, position: State[Any], plies: int, first: Any) -> Sequence[Any]:
        """The table's move or the killer move, then by estimate and the history heuristic."""
        moves, mover, history = position.legal_moves(), position.player, self._history
        if plies == 1:
            return moves

        def promise(move: Any) -> tuple[float, int]:
            child = position.apply_unchecked(move)
            shares = child.scores() if child.is_terminal() else child.evaluate()
            return shares[mover], history[mover, move]

        if plies >= _SORTING_FROM_PLIES:
            ordered = sorted(moves, key=promise, reverse=True)
        else:
            ordered = list(moves)
            first = self._killers.get(plies) if first is None else first
        if first in ordered:
            ordered.remove(first)
            ordered.insert(0, first)
        return ordered

    def _store(self, key: tuple[State[Any], Goal], bounds: _Bounds) -> None:
        if len(self.table) >= self._capacity:
            # Keep the entries that took the most search.
            middle = median_low(one.work() for one in self.table.values())
            self.table = {key: one for key, one in self.table.items() if one.work() > middle}
        self.table[key] = bounds
        self._searched += 1
        if self._progress and self._searched % _REPORT_EVERY == 0:
            self._progress(self._searched)
