"""What runs in the analysis processes. Each keeps its tables from call to call."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any, TypeVar

from boardgames.analysis import Analyst, Evaluation
from boardgames.analysis.practice import Exercise, puzzle_at
from boardgames.analysis.reviewing import SECONDS_FOR_A_POSITION, evaluate
from boardgames.core.protocol import Game, State
from boardgames.frontends import analyst_for
from boardgames.records.record import states_along
from boardgames.web import bot_pool

T = TypeVar("T")

# A step of a long job, after which the page hears how far it has come.
_SECONDS_FOR_A_STEP = 0.7


def with_analyst(game: Game[Any], work: Callable[..., T], *arguments: Any) -> T:
    return work(analyst_for(game), *arguments)


def best_lines(
    analyst: Analyst, state: State[Any], count: int, seconds: float
) -> Sequence[Evaluation]:
    return analyst.best_lines(state, count, seconds)


def move_values(analyst: Analyst, state: State[Any]) -> dict[str, dict[str, int | None]]:
    return bot_pool.move_values(state)


def review_step(analyst: Analyst, states: Sequence[State[Any]]) -> list[Evaluation | None]:
    """The best lines of the first few states."""
    deadline, lines = perf_counter() + _SECONDS_FOR_A_STEP, []
    for state in states:
        lines.append(evaluate(analyst, state, SECONDS_FOR_A_POSITION))
        if perf_counter() > deadline:
            break
    return lines


def puzzle_step(
    analyst: Analyst, start: State[Any], moves: Sequence[Any], at: int
) -> tuple[Exercise | None, int]:
    """The next puzzle if it is near, and where to go on looking."""
    deadline, states = perf_counter() + _SECONDS_FOR_A_STEP, list(states_along(start, moves))
    for place in range(at, len(states)):
        if (found := puzzle_at(analyst, states, place)) or perf_counter() > deadline:
            return found, place + 1
    return None, len(states)
