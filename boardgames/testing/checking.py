"""Checking a game against the laws."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import reduce
from itertools import cycle, islice
from random import Random
from typing import Any

import attrs
import hypothesis
from hypothesis.errors import Unsatisfiable

from boardgames.core.building import values_of
from boardgames.core.chance import pick, settle_seed, shuffled
from boardgames.core.domains import Whole
from boardgames.core.errors import OptionError, quote
from boardgames.core.options import Option
from boardgames.core.protocol import Game
from boardgames.core.registry import extra
from boardgames.testing.failure import Failure, Invariant, first_failure
from boardgames.testing.laws import BASIC_LAWS, FURTHER_LAWS, seed_replays_the_game
from boardgames.testing.shrinking import Shrinker
from boardgames.testing.strategies import Games, games_among
from boardgames.testing.trial import Law, Trial, spread, state_law
from boardgames.testing.walking import MAX_MOVES, STYLES, Plan, Walker
from boardgames.testing.witnesses import Witnesses

# The costly laws are checked at move n with the chance of this over twice this plus n.
_THOROUGHNESS = 6
_SIDE_MOVES = 32


@attrs.frozen
class CheckReport:
    """What a check that passed has covered.

    Attributes:
        laws: The names of the laws and invariants.
        games: How many games were played.
        variants: How many different sets of options they had.
        states: How many states they passed through.
        longest: The most moves in one game.
        endings: How often each reason for an ending was met.
    """

    laws: tuple[str, ...]
    games: int
    variants: int
    states: int
    longest: int
    endings: Mapping[str, int]


def laws_for(game: Game[Any] | type[Game[Any]], invariants: Iterable[Invariant] = ()) -> list[Law]:
    """The shared laws, the game's own, and the user's."""
    own = [state_law(check, "often") for check in extra(game, "laws", ())]
    users = [state_law(check, "always") for check in invariants]
    return [*BASIC_LAWS, *own, *users, *FURTHER_LAWS]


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
    count = Option("games", Whole(1, optional=True)).check(games)
    Option("max_moves", Whole(0)).check(max_moves)
    chosen = _draw_plans(game, count, settle_seed(seed))
    with closing(Witnesses()) as witnesses:
        explorer = _Explorer(invariants, max_moves, witnesses)
        for played, plan in enumerate(chosen, 1):
            if failure := explorer.explore(plan):
                failure = _simplest(failure, _varied(chosen), invariants, witnesses)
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
    with closing(Witnesses()) as witnesses:
        result = _check_throughout(game, seed, moves, laws_for(game, invariants), witnesses)
    if isinstance(result, Failure):
        raise result.error(invariants) from result.cause
    return result.state


def _checked(invariants: Any) -> tuple[Invariant, ...]:
    listed = tuple(invariants) if isinstance(invariants, Iterable) else (None,)
    if not all(map(callable, listed)):
        raise OptionError(f"invariants must be a list of functions, not {quote(invariants)}")
    return listed


def _draw_plans(game: Games, count: int | None, seed: int) -> list[Plan]:
    """Hypothesis repeats itself within a run, so it draws only the variants, and some to spare."""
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


def _begin(game: Game[Any], seed: int, witnesses: Witnesses) -> Trial | Failure:
    try:
        return Trial.begin(game, seed, witnesses)
    except Exception as error:  # The game's own code may raise anything.
        return Failure(seed_replays_the_game, game, seed, (), error)


def _check_throughout(
    game: Game[Any], seed: int, moves: Iterable[Any], laws: Sequence[Law], witnesses: Witnesses
) -> Trial | Failure:
    """Check law by law, so that the failure is that of the law which comes first."""
    start = _begin(game, seed, witnesses)
    if isinstance(start, Failure):
        return start
    trials, stumble = [start], None
    try:
        for move in moves:
            trials.append(trials[-1].then(trials[-1].state.check_move(move)))
    except Exception as error:  # A wrong move, unless a law finds that the game is at fault.
        stumble = error
    for law in laws:
        for trial in trials[-1:] if law.frequency == "once" else trials:
            if failure := first_failure(trial, [law]):
                return failure
    if stumble:
        raise stumble
    return trials[-1]


def _simplest(
    failure: Failure, varied: Sequence[str], invariants: Sequence[Invariant], witnesses: Witnesses
) -> Failure:
    """Shrink a failure. If its game also breaks a law that comes sooner, that is the cause."""
    laws = laws_for(failure.game, invariants)
    names = [law.name for law in laws]

    def deeper_cause(seen: Failure) -> Failure | None:
        sooner = laws[: names.index(seen.law.name)]
        # Some laws look a few moves ahead, and trip over a fault there.
        for moves in _continuations(seen, witnesses):
            with suppress(Exception):  # A game that is not repeatable may refuse its own moves.
                found = _check_throughout(seen.game, seen.seed, moves, sooner, witnesses)
                if isinstance(found, Failure) and found.law.name != seen.law.name:
                    return found
        return None

    while True:
        failure = deeper_cause(failure) or failure
        failure = Shrinker(failure, witnesses).shrink(varied)
        if (cause := deeper_cause(failure)) is None:
            return failure
        failure = cause


def _continuations(failure: Failure, witnesses: Witnesses) -> Iterator[tuple[Any, ...]]:
    """A failure's moves and, if they are few, the same with some more after them."""
    yield failure.moves
    if len(failure.moves) > _SIDE_MOVES:
        return
    with suppress(Exception):  # The game is broken, so it may raise anything.
        trials = [
            reduce(Trial.then, failure.moves, Trial.begin(failure.game, failure.seed, witnesses))
        ]
        for trial in islice(trials, 4):
            for after in _successors(trial, 3):
                trials.append(after)
                yield after.moves


@attrs.define
class _Explorer:
    """Plays plans, and keeps count of what they reach."""

    invariants: Sequence[Invariant]
    max_moves: int
    witnesses: Witnesses
    lengths: list[int] = attrs.Factory(list)
    endings: Counter[str] = attrs.Factory(Counter)

    def explore(self, plan: Plan) -> Failure | None:
        trial = _begin(plan.game, plan.seed, self.witnesses)
        if isinstance(trial, Failure):
            return trial
        laws = laws_for(plan.game, self.invariants)
        cheap = [law for law in laws if law.frequency == "always"]
        costly = [law for law in laws if law.frequency == "often"]
        walker, rng = Walker(plan, self.max_moves), plan.rng("laws")
        while not (failure := first_failure(trial, cheap)):
            if trial.state.is_terminal() or len(trial.moves) >= self.max_moves:
                self.lengths.append(len(trial.moves))
                self._count_ending(trial)
                return first_failure(trial, laws)
            thorough = rng.random() * (2 * _THOROUGHNESS + len(trial.moves)) < _THOROUGHNESS
            if thorough and (failure := first_failure(trial, costly)):
                break
            try:
                if thorough and (failure := self._check_endings_nearby(trial, cheap)):
                    break
                trial = trial.then(walker.choose(trial.state, trial.moves))
            except Exception:  # The game raised, here or a move on. Find the law that says where.
                if failure := first_failure(trial, costly) or self._check_next(trial, cheap):
                    break
                raise
        return failure

    def _check_endings_nearby(self, trial: Trial, laws: Sequence[Law]) -> Failure | None:
        """A game has only one ending, but passes close by many."""
        for after in _successors(trial, _SIDE_MOVES):
            if after.state.is_terminal():
                if failure := first_failure(after, laws):
                    return failure
                self._count_ending(after)
        return None

    def _check_next(self, trial: Trial, laws: Sequence[Law]) -> Failure | None:
        everyone = _successors(trial, len(trial.state.legal_moves()))
        return next(filter(None, (first_failure(after, laws) for after in everyone)), None)

    def _count_ending(self, trial: Trial) -> None:
        outcome = trial.state.outcome()
        self.endings[outcome.reason if outcome else "move-limit"] += 1


def _successors(trial: Trial, most: int) -> Iterator[Trial]:
    return map(trial.then, spread(trial.state.legal_moves(), most))
