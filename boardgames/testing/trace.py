"""The `Trace` of a game that is being checked, the `Law` type, and a law's `Failure`."""

import inspect
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeVar

import attrs

from boardgames.core.configurable import chosen_values
from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import counted, describe_error
from boardgames.core.protocol import Game, State
from boardgames.core.variant import Variant
from boardgames.options.registry import name_of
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

    def then(self, move: Any) -> "Trace":
        states = (*self.states, self.state.apply_unchecked(move))
        return Trace(self.game, self.seed, (*self.moves, move), states, self.checker)


# A law is checked at every state, at a sample of the states, or once for a whole game.
Frequency = Literal["always", "often", "once"]


@attrs.frozen
class Law:
    name: str
    summary: str
    check: Callable[[Trace], object]
    frequency: Frequency


def law(frequency: Frequency) -> Callable[[Callable[[Trace], None]], Law]:
    """Make a law of a function. Its name and docstring are the law's."""
    return lambda check: Law(_name(check), _summary(check), check, frequency)


def state_law(invariant: Callable[[Any], object], frequency: Frequency) -> Law:
    """Make a law of a function of a state that asserts."""

    def check(trace: Trace) -> None:
        # An invariant that returns its verdict would otherwise be a check that cannot fail.
        require(invariant(trace.state) is not False, "it returned False")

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


def sample_evenly(items: Sequence[T], most: int) -> Sequence[T]:
    """All the items, or an even sample of them."""
    if len(items) <= most:
        return items
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]


Invariant = Callable[[Any], object]


class LawError(BoardGamesError, AssertionError):
    """A game broke a law. The message ends with code that breaks it again.

    Attributes:
        law: The name of the law or invariant.
        problem: What went wrong.
        game: The game, with its options.
        seed: The seed that it was started with.
        moves: The moves that lead to the fault, in notation.
        code: A program that raises this error.
    """

    def __init__(
        self, law: str, problem: str, game: Game[Any], seed: int, moves: tuple[str, ...], code: str
    ) -> None:
        super().__init__(law, problem, game, seed, moves, code)
        self.law, self.problem, self.game = law, problem, game
        self.seed, self.moves, self.code = seed, moves, code

    def __str__(self) -> str:
        when = f"after {counted(len(self.moves), 'move')}" if self.moves else "at the start"
        return f"{self.law} is broken {when}: {self.problem}\n\n{self.code}"


@attrs.frozen
class Failure:
    law: Law
    game: Game[Any]
    seed: int
    moves: tuple[Any, ...]
    cause: Exception

    def error(self, invariants: Sequence[Invariant]) -> LawError:
        problem = str(self.cause) or "an assertion failed"
        if not isinstance(self.cause, AssertionError):
            problem = describe_error(self.cause)
        moves = tuple(map(str, self.moves))
        failed = [one for one in invariants if getattr(one, "__name__", "") == self.law.name]
        code = _program(self.game, self.seed, moves, failed[:1])
        return LawError(self.law.name, problem, self.game, self.seed, moves, code)


def first_failure(trace: Trace, laws: Iterable[Law]) -> Failure | None:
    for law in laws:
        try:
            law.check(trace)
        except Warning:  # One of ours, which the user's filters have made an error.
            raise
        except Exception as error:  # The game's own code may raise anything.
            return Failure(law, trace.game, trace.seed, trace.moves, error)
    return None


def _program(game: Game[Any], seed: int, moves: Sequence[str], failed: Sequence[Invariant]) -> str:
    imports = ["from boardgames.testing import check_moves"]
    source = _source(game, imports)
    call = f"check_moves(game, moves, seed={seed}"
    for invariant in failed:
        name = _imported(invariant, imports)
        call += f", invariants=[{name if name.isidentifier() else '...'}]"
    # A space inside a move must not become a line break.
    listed = ", ".join(repr(move).replace(" ", "\0") for move in moves)
    wrapped = textwrap.fill(
        f"moves = [{listed}]",
        79,
        subsequent_indent=" " * 9,
        break_long_words=False,
        break_on_hyphens=False,
    )
    lines = [*sorted(set(imports)), "", f"game = {source}", wrapped.replace("\0", " "), f"{call})"]
    return "\n".join(lines)


def _source(game: Game[Any], imports: list[str]) -> str:
    if ":" not in name_of(game) and not isinstance(game, Variant):
        imports.append("import boardgames as bg")
        options = "".join(f", {key}={value!r}" for key, value in chosen_values(game).items())
        return f"bg.load({name_of(game)!r}{options})"
    arguments = [
        f"{name}={_source(value, imports) if isinstance(value, Game) else repr(value)}"
        for name, value in chosen_values(game).items()
    ]
    return f"{_imported(type(game), imports)}({', '.join(arguments)})"


def _imported(definition: Any, imports: list[str]) -> str:
    """A class's or function's name, with an import for it if it has one."""
    module, name = definition.__module__, str(definition.__name__)
    if module != "__main__" and getattr(sys.modules.get(module), name, None) is definition:
        imports.append(f"from {module} import {name}")
    return name
