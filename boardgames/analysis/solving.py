"""Solving a game: exactly, or within a number of plies."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import Any

from boardgames.analysis.proving import Prover
from boardgames.analysis.retrograde import Graph
from boardgames.analysis.value import DRAW, UnsolvableError, Value, best_of
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.protocol import Game, State
from boardgames.options.domains import MAX_WORK, Integer
from boardgames.options.fields import Option

MAX_POSITIONS = 200_000
POSITION_LIMIT = Option("max_positions", Integer(1, MAX_WORK))
# The search is recursive.
_PLY_LIMIT = Option("max_plies", Integer(1, 200))


class Solution(ABC):
    """The values of the positions that can be reached from one. `solve` makes it.

    Under `max_plies`, a state is searched when it is asked about, that far from there.
    """

    def __init__(self, start: State[Any]) -> None:
        self._start = start

    @property
    @abstractmethod
    def positions(self) -> int:
        """How many positions there are, finished ones included.

        Under `max_plies` they are not listed, and this counts those that the search holds.
        """

    @abstractmethod
    def __contains__(self, state: State[Any]) -> bool: ...

    @abstractmethod
    def _look_up(self, position: State[Any], plies_made: int) -> Value | None:
        """The value of an unfinished position, or `None` if it is not one of these."""

    def _value(self, state: State[Any], plies_made: int) -> Value:
        """The value, with so many plies counted before the state."""
        if state.is_terminal():
            scores = state.scores()
            return DRAW if scores[0] == scores[1] else Value(scores, plies_made)
        if (value := self._look_up(state.without_history(), plies_made)) is None:
            raise BoardGamesError(f"{quote(state)} cannot be reached from the solved position")
        return value if value.plies is None else Value(value.scores, value.plies + plies_made)

    def value(self, state: State[Any] | None = None) -> Value:
        """The value of a state; by default of the one that was solved."""
        return self._value(self._start if state is None else state, 0)

    def move_values(self, state: State[Any] | None = None) -> dict[Any, Value]:
        """The value of each legal move, best first. The move counts as one of the plies."""
        state = self._start if state is None else state
        values = [(one, self._value(state.apply_unchecked(one), 1)) for one in state.legal_moves()]
        seat = state.player
        return dict(sorted(values, key=lambda item: item[1]._worth_to(seat), reverse=True))

    def best_moves(self, state: State[Any] | None = None) -> tuple[Any, ...]:
        """The quickest wins, or else the draws and unproved moves, or else the slowest losses."""
        state = self._start if state is None else state
        return best_of(self.move_values(state), state.player)

    def __repr__(self) -> str:
        return f"<Solution of {self.positions:,} positions: {self.value()}>"


class _Listed(Solution):
    def __init__(self, start: State[Any], graph: Graph) -> None:
        super().__init__(start)
        self._numbers, self._values = graph.numbers, graph.values()

    @property
    def positions(self) -> int:
        return len(self._numbers)

    def __contains__(self, state: State[Any]) -> bool:
        return state.without_history() in self._numbers

    def _look_up(self, position: State[Any], plies_made: int) -> Value | None:
        number = self._numbers.get(position)
        return None if number is None else self._values[number]


class _Bounded(Solution):
    def __init__(self, start: State[Any], prover: Prover, max_plies: int) -> None:
        super().__init__(start)
        self._prover, self._max_plies = prover, max_plies
        self._start_value = self._value(start, 0)

    @property
    def positions(self) -> int:
        return len({position for position, _ in self._prover.table})

    def __contains__(self, state: State[Any]) -> bool:
        return state.game == self._start.game

    def value(self, state: State[Any] | None = None) -> Value:
        return self._start_value if state is None else self._value(state, 0)

    def _look_up(self, position: State[Any], plies_made: int) -> Value | None:
        plies = self._max_plies - plies_made
        return self._prover.value(position, plies) if position in self else None

    def __repr__(self) -> str:
        verdict = self.value() if self.value().proved else "no forced win"
        return f"<Solution within {counted(self._max_plies, 'ply')}: {verdict}>"


def solve(
    start: Game[Any] | State[Any],
    *,
    max_positions: int = MAX_POSITIONS,
    progress: Callable[[int], object] | None = None,
    max_plies: int | None = None,
) -> Solution:
    """Solve a two-seat game without chance or secrets, from its start or from a state.

    A position is `state.without_history()`, and endless play counts as a draw.

    Args:
        start: The game or state.
        max_positions: The solver gives up once it has found more positions than this. Under
            `max_plies` it forgets some, and goes on.
        progress: Called now and then with the number of positions found so far.
        max_plies: Only look for a forced win within so many plies, up to 200. If there is none,
            the value is not `proved`, unless the search saw every line end and so found a draw.
            Where wins are partial, it is the largest share that is forced within the bound, and
            `plies` says within how many, even against a loser who gives more away.

    Raises:
        UnsolvableError: The game is too large, or of another kind.
    """
    if not isinstance(start, Game | State):
        raise OptionError(f"{quote(start)} is neither a game nor a state")
    state = start.start() if isinstance(start, Game) else start
    check_solvable(state.game)
    limit = POSITION_LIMIT.check(max_positions)
    if max_plies is None:
        return _Listed(state, Graph(state.without_history(), limit, progress))
    return _Bounded(state, Prover(state.game, limit, progress), _PLY_LIMIT.check(max_plies))


def check_solvable(game: Game[Any]) -> None:
    """Refuse a kind of game that the solver cannot take, whatever its size."""
    for fault, problem in [
        (game.has_secrets, "hidden information"),
        (game.has_chance, "chance"),
        (game.seats != 2, "other than two seats"),
    ]:
        if fault:
            raise UnsolvableError(f"cannot solve {game!r}: it has {problem}")


# Shared, since a match makes new players for every game. From the second seat, each first move
# leads to its own part of the game, so one would not be enough.
_solutions: deque[Solution] = deque(maxlen=10)


def solution_for(state: State[Any], max_positions: int = MAX_POSITIONS) -> Solution:
    """A solution that holds this state: one of the latest, or else a new one."""
    solution = next((known for known in tuple(_solutions) if state in known), None)
    if solution is None:
        _solutions.append(solution := solve(state, max_positions=max_positions))
    return solution
