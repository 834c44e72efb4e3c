"""The `Trace` of a game that is being checked, the `Law` type, and a law's `Failure`."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeVar

import attrs

from boardgames.core.messages import quote
from boardgames.core.protocol import Game, State
from boardgames.testing.hash_seeds import HashSeedCheck

T = TypeVar("T")


@attrs.frozen
class Trace:
    """The moves made so far, and the state before and after each."""

    game: Game[Any]
    seed: int
    moves: tuple[Any, ...]
    states: tuple[State[Any], ...]
    checker: HashSeedCheck

    @classmethod
    def begin(cls, game: Game[Any], seed: int, checker: HashSeedCheck) -> "Trace":
        return cls(game, seed, (), (game.start(seed),), checker)

    @property
    def state(self) -> State[Any]:
        return self.states[-1]

    def taken_back(self, moves: int) -> "Trace":
        kept = max(len(self.moves) - moves, 0)
        return attrs.evolve(self, moves=self.moves[:kept], states=self.states[: kept + 1])

    def then(self, move: Any) -> "Trace":
        states = (*self.states, self.state.apply_unchecked(move))
        return Trace(self.game, self.seed, (*self.moves, move), states, self.checker)


Invariant = Callable[[Any], object]
Transition = Callable[[Any, Any, Any], object]

# A law is checked at every state and on moves that branch off; at every state; at a sample of the
# states; or once for a whole game.
Frequency = Literal["move", "always", "often", "once"]


@attrs.frozen
class Skip:
    """What a law returns if it could not be checked. Without a reason, it does not apply."""

    reason: str | None = None
    warns: bool = False


DOES_NOT_APPLY = Skip()


@attrs.frozen
class Law:
    """`argument` and `function` say how a law of the user's is passed to a check."""

    name: str
    summary: str
    check: Callable[[Trace], Skip | None]
    frequency: Frequency
    argument: Literal["invariants", "transitions"] | None = None
    function: object = None


def law(frequency: Frequency) -> Callable[[Callable[[Trace], Skip | None]], Law]:
    """Make a law of a function. Its name and docstring are the law's."""
    return lambda check: Law(_name(check), _summary(check), check, frequency)


def state_law(invariant: Invariant, frequency: Frequency) -> Law:
    """Make a law of a function of a state that asserts."""

    def check(trace: Trace) -> None:
        # An invariant that returns its verdict would otherwise be a check that cannot fail.
        require(invariant(trace.state) is not False, "it returned False")

    return Law(_name(invariant), _summary(invariant), check, frequency)


def users_laws(invariants: Iterable[Invariant], transitions: Iterable[Transition]) -> list[Law]:
    own = [
        attrs.evolve(state_law(f, "always"), argument="invariants", function=f) for f in invariants
    ]
    return [*own, *map(_transition_law, transitions)]


def _transition_law(transition: Transition) -> Law:
    def check(trace: Trace) -> Skip | None:
        if not trace.moves:
            return DOES_NOT_APPLY
        verdict = transition(trace.states[-2], trace.moves[-1], trace.state)
        require(verdict is None or verdict, f"it returned {quote(verdict)}")
        return None

    return Law(_name(transition), _summary(transition), check, "move", "transitions", transition)


def _name(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)


def _summary(function: object) -> str:
    first_paragraph = inspect.cleandoc(getattr(function, "__doc__", "") or "").partition("\n\n")[0]
    return " ".join(first_paragraph.split())


def require(condition: object, otherwise: str) -> None:
    """Like `assert`, but not removed by `python -O`."""
    if not condition:
        raise AssertionError(otherwise)


def sample_evenly(items: Sequence[T], most: int) -> Sequence[T]:
    """All the items, or an even sample of them."""
    if len(items) <= most:
        return items
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]


@attrs.frozen
class Failure:
    law: Law
    game: Game[Any]
    seed: int
    moves: tuple[Any, ...]
    cause: Exception
    last_states: tuple[State[Any], ...] = ()


# For each law's name, what its checks returned.
Tally = dict[str, dict[Skip | None, None]]


def first_failure(trace: Trace, laws: Iterable[Law], tally: Tally | None = None) -> Failure | None:
    for law in laws:
        try:
            result = law.check(trace)
        except Warning:  # One of ours, which the user's filters have made an error.
            raise
        except Exception as error:  # The game's own code may raise anything.
            return Failure(law, trace.game, trace.seed, trace.moves, error, trace.states[-2:])
        if tally is not None:
            tally.setdefault(law.name, {})[result] = None
    return None
