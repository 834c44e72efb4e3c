"""A game in the course of being checked, and what a law is."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

import attrs

from boardgames.core.protocol import Game, State
from boardgames.testing.witnesses import Witnesses

T = TypeVar("T")


@attrs.frozen
class Trial:
    """The moves made so far, and the state before and after each."""

    game: Game[Any]
    seed: int
    moves: tuple[Any, ...]
    states: tuple[State[Any], ...]
    witnesses: Witnesses

    @classmethod
    def begin(cls, game: Game[Any], seed: int, witnesses: Witnesses) -> "Trial":
        return cls(game, seed, (), (game.start(seed),), witnesses)

    @property
    def state(self) -> State[Any]:
        return self.states[-1]

    def then(self, move: Any) -> "Trial":
        states = (*self.states, self.state.apply_unchecked(move))
        return Trial(self.game, self.seed, (*self.moves, move), states, self.witnesses)


# A law is checked at every state, at a sample of the states, or once for a whole game.
Frequency = Literal["always", "often", "once"]


@attrs.frozen
class Law:
    name: str
    summary: str
    check: Callable[[Trial], object]
    frequency: Frequency


def law(frequency: Frequency) -> Callable[[Callable[[Trial], None]], Law]:
    """Make a law of a function. Its name and docstring are the law's."""
    return lambda check: Law(_name(check), _summary(check), check, frequency)


def state_law(invariant: Callable[[Any], object], frequency: Frequency) -> Law:
    """Make a law of a function of a state that asserts."""

    def check(trial: Trial) -> None:
        # An invariant that returns its verdict would otherwise be a check that cannot fail.
        require(invariant(trial.state) is not False, "it returned False")

    return Law(_name(invariant), _summary(invariant), check, frequency)


def _name(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)


def _summary(function: object) -> str:
    first_paragraph = inspect.cleandoc(getattr(function, "__doc__", "") or "").partition("\n\n")[0]
    return " ".join(first_paragraph.split())


def require(condition: object, otherwise: str) -> None:
    """Like `assert`, but not removed by `python -O`."""
    if not condition:
        raise AssertionError(otherwise)


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """All the items, or an even sample of them."""
    if len(items) <= most:
        return items
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]
