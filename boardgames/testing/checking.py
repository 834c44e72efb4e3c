"""Checking a game against the laws."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from itertools import cycle, islice
from random import Random
from typing import Any

import attrs
import hypothesis
from hypothesis.errors import Unsatisfiable

from boardgames.core.chance import pick, resolve_seed, shuffled
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.core.protocol import Game
from boardgames.options.building import values_of
from boardgames.options.domains import MAX_COUNT, MAX_WORK, Integer
from boardgames.options.fields import Option
from boardgames.testing.diagnosing import check_throughout, simplest_failure
from boardgames.testing.exploring import Explorer
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.laws import laws_for
from boardgames.testing.playouts import MAX_MOVES, STYLES, Plan
from boardgames.testing.strategies import Games, games_among
from boardgames.testing.trace import Failure, Invariant


@attrs.frozen
class CheckReport:
    """What a check that passed has covered.

    Attributes:
        laws: The names of the laws and invariants.
        games: How many games were played.
        variants: How many different sets of options they had.
        states: How many states they passed through.
        longest: The most moves in one game.
        endings: The final states by reason: the games' own, and those one move off their paths.
    """

    laws: tuple[str, ...]
    games: int
    variants: int
    states: int
    longest: int
    endings: Mapping[str, int]


def check_game(
    game: Games,
    invariants: Iterable[Invariant] = (),
    *,
    games: int | None = None,
    max_moves: int = MAX_MOVES,
    seed: int | None = 0,
    progress: Callable[[int], object] | None = None,
) -> CheckReport:
    """Play many games, and check the laws and your invariants on the way.

    Args:
        game: One game; or a class or name, for all its variants; or a strategy for games.
        invariants: Functions of a state that assert. Each is checked at every state.
        games: How many games to play. The default is `max_examples` of the active Hypothesis
            profile, which is 100 unless you load another.
        max_moves: Where to leave a game that has not ended.
        seed: Fixes which games are played. `None` draws a fresh one.
        progress: Called after each game with the number played so far.

    Raises:
        LawError: A law is broken. The error has the shortest game found that breaks it.
    """
    __tracebackhide__ = True
    invariants = _checked(invariants)
    count = Option("games", Integer(1, MAX_COUNT, optional=True)).check(games)
    Option("max_moves", Integer(0, MAX_WORK)).check(max_moves)
    chosen = _draw_plans(game, count, resolve_seed(seed))
    with closing(HashSeedCheck()) as checker:
        explorer = Explorer(invariants, max_moves, checker)
        for played, plan in enumerate(chosen, 1):
            if failure := explorer.explore(plan):
                failure = simplest_failure(failure, _varied(chosen), invariants, checker)
                raise failure.error(invariants) from failure.cause
            if progress:
                progress(played)
    return CheckReport(
        laws=tuple(law.name for law in laws_for(chosen[0].game, invariants)),
        games=len(chosen),
        variants=len({plan.game for plan in chosen}),
        states=sum(explorer.lengths) + len(chosen),
        longest=max(explorer.lengths),
        endings=dict(explorer.endings.most_common()),
    )


def check_moves(
    game: Game[Any], moves: Iterable[Any], *, seed: int = 0, invariants: Iterable[Invariant] = ()
) -> Any:
    """Check every law and invariant at every state of one game, and return the last state.

    Raises:
        LawError: A law is broken.
    """
    __tracebackhide__ = True
    invariants = _checked(invariants)
    with closing(HashSeedCheck()) as checker:
        result = check_throughout(game, seed, moves, laws_for(game, invariants), checker)
    if isinstance(result, Failure):
        raise result.error(invariants) from result.cause
    return result.state


def _checked(invariants: Any) -> tuple[Invariant, ...]:
    listed = tuple(invariants) if isinstance(invariants, Iterable) else (None,)
    if not all(map(callable, listed)):
        raise OptionError(f"invariants must be a list of functions, not {quote(invariants)}")
    return listed


def _draw_plans(game: Games, count: int | None, seed: int) -> list[Plan]:
    """Draw the variants with Hypothesis, twice as many as needed since it repeats some."""
    count = count or hypothesis.settings().max_examples
    found: dict[Game[Any], None] = {}

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=2 * count,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        deadline=None,
        database=None,
    )
    @hypothesis.given(games_among(game))
    def collect(variant: Game[Any]) -> None:
        found[variant] = None

    try:
        collect()
    except Unsatisfiable:
        raise OptionError("no valid game has the options that are given") from None
    rng = Random(seed)
    simplest, *others = found
    variants = islice(cycle([simplest, *shuffled(others, rng)]), count)
    return [
        Plan(variant, int(rng.random() * 10**6), pick(STYLES, rng), (), number)
        for number, variant in enumerate(variants)
    ]


def _varied(chosen: Sequence[Plan]) -> list[str]:
    """The options that were left free, and so may be simplified."""
    first, *others = (values_of(plan.game) for plan in chosen)
    return [name for name in first if any(other.get(name) != first[name] for other in others)]
