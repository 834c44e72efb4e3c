"""Solving a game exactly, by retrograde analysis."""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import quote
from boardgames.core.outcome import check_scores
from boardgames.core.protocol import Game, State
from boardgames.options.domains import MAX_WORK, Integer
from boardgames.options.fields import Option

MAX_POSITIONS = 200_000
_LIMIT = Option("max_positions", Integer(1, MAX_WORK))
_REPORT_EVERY = 4096


class UnsolvableError(BoardGamesError, ValueError):
    """A game that is too large to solve, or has chance, secrets or other than two seats."""


@attrs.frozen
class Value:
    """A position's game-theoretic value.

    Attributes:
        scores: Each seat's share of the win.
        plies: The moves until the end, when the winner hurries and the loser delays. `None` for
            a draw, which may go on forever.
    """

    scores: tuple[float, ...]
    plies: int | None

    @property
    def winner(self) -> int | None:
        """The seat with the larger share, or `None` for a draw."""
        return None if self.plies is None else self.scores.index(max(self.scores))

    def _worth_to(self, seat: int) -> tuple[float, int]:
        plies = self.plies or 0
        return self.scores[seat], -plies if self.winner == seat else plies


_DRAW = Value((0.5, 0.5), None)


class Solution:
    """The values of all positions that can be reached from one. `solve` makes it."""

    def __init__(
        self, start: State[Any], numbers: dict[State[Any], int], values: Sequence[Value]
    ) -> None:
        self._start = start
        self._numbers = numbers
        self._values = values

    @property
    def positions(self) -> int:
        """How many positions there are, finished ones included."""
        return len(self._numbers)

    def __contains__(self, state: State[Any]) -> bool:
        return state.without_history() in self._numbers

    def value(self, state: State[Any] | None = None) -> Value:
        """The value of a state; by default of the one that was solved."""
        state = self._start if state is None else state
        if state.is_terminal():
            return _ending(state.scores(), 0)
        number = self._numbers.get(state.without_history())
        if number is None:
            raise BoardGamesError(f"{quote(state)} cannot be reached from the solved position")
        return self._values[number]

    def move_values(self, state: State[Any] | None = None) -> dict[Any, Value]:
        """The value of each legal move, best first. The move counts as one of the plies."""
        state = self._start if state is None else state
        values = {}
        for move in state.legal_moves():
            after = self.value(state.apply_unchecked(move))
            values[move] = after if after.plies is None else Value(after.scores, after.plies + 1)
        seat = state.player
        return dict(sorted(values.items(), key=lambda item: item[1]._worth_to(seat), reverse=True))

    def best_moves(self, state: State[Any] | None = None) -> tuple[Any, ...]:
        """The quickest wins, or else the draws, or else the slowest losses."""
        values = self.move_values(state)
        best = next(iter(values.values()), None)
        return tuple(move for move, value in values.items() if value == best)

    def __repr__(self) -> str:
        return f"<Solution of {self.positions:,} positions: {self.value()}>"


def solve(
    start: Game[Any] | State[Any],
    *,
    max_positions: int = MAX_POSITIONS,
    progress: Callable[[int], object] | None = None,
) -> Solution:
    """Solve a two-seat game without chance or secrets, from its start or from a state.

    A position is `state.without_history()`, and endless play counts as a draw.

    Args:
        start: The game or state.
        max_positions: The search gives up once it has found more positions than this.
        progress: Called now and then with the number of positions found so far.

    Raises:
        UnsolvableError: The game is too large, or of another kind.
    """
    if not isinstance(start, Game | State):
        raise OptionError(f"{quote(start)} is neither a game nor a state")
    state = start.start() if isinstance(start, Game) else start
    check_solvable(state.game)
    graph = _Graph(state.without_history(), _LIMIT.check(max_positions), progress)
    return Solution(state, graph.numbers, graph.values())


def check_solvable(game: Game[Any]) -> None:
    """Refuse a kind of game that the solver cannot take, whatever its size."""
    for fault, problem in [
        (game.has_secrets, "hidden information"),
        (game.has_chance, "chance"),
        (game.seats != 2, "other than two seats"),
    ]:
        if fault:
            raise UnsolvableError(f"cannot solve {game!r}: it has {problem}")


def _ending(scores: tuple[float, ...], plies: int) -> Value:
    return _DRAW if scores[0] == scores[1] else Value(scores, plies)


class _Graph:
    """The reachable positions by number, with the moves between them stored backward."""

    def __init__(
        self, root: State[Any], limit: int, progress: Callable[[int], object] | None
    ) -> None:
        self.numbers = {root: 0}
        self.movers = bytearray()
        self.move_counts = array("l")
        self.parents: list[list[int]] = [[]]
        self.endings: dict[tuple[float, ...], list[int]] = defaultdict(list)
        positions = [root]
        for number, position in enumerate(positions):
            moves = position.legal_moves()
            self.movers.append(position.player if moves else 0)
            self.move_counts.append(len(moves))
            if not moves:
                self.endings[position.scores()].append(number)
            for move in moves:
                child = position.apply_unchecked(move).without_history()
                found = self.numbers.setdefault(child, len(positions))
                if found == len(positions):
                    if found >= limit:
                        raise UnsolvableError(
                            f"cannot solve {root.game!r}: it has more than {limit:,} positions"
                        )
                    positions.append(child)
                    self.parents.append([])
                    if progress and found % _REPORT_EVERY == 0:
                        progress(found)
                self.parents[found].append(number)

    def values(self) -> list[Value]:
        """Each position's value. What no seat can force to a win is a draw."""
        values = [_DRAW] * len(self.numbers)
        # Widest margins first, so that a winner gets its best result and a loser its least bad.
        for scores in sorted(self.endings, key=max, reverse=True):
            check_scores(scores, 2)
            if scores[0] != scores[1]:
                self._spread_back(scores, values)
        return values

    def _spread_back(self, scores: tuple[float, ...], values: list[Value]) -> None:
        winner = scores.index(max(scores))
        by_plies = [Value(scores, 0)]
        queue = deque((number, 0) for number in self.endings[scores])
        for number in self.endings[scores]:
            values[number] = by_plies[0]
        while queue:
            number, plies = queue.popleft()
            if len(by_plies) == plies + 1:
                by_plies.append(Value(scores, plies + 1))
            for parent in self.parents[number]:
                if values[parent] is not _DRAW:
                    continue
                if self.movers[parent] != winner:
                    self.move_counts[parent] -= 1
                    if self.move_counts[parent]:
                        continue
                values[parent] = by_plies[plies + 1]
                queue.append((parent, plies + 1))
