"""Checking a game against the laws."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from inspect import isfunction
from typing import Any

import attrs

from boardgames.core.chance import resolve_seed
from boardgames.core.configurable import signature
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.core.protocol import Game
from boardgames.options.building import values_of
from boardgames.testing import findings
from boardgames.testing.coverage import RuleCoverage
from boardgames.testing.diagnosing import check_throughout, simplest_failure
from boardgames.testing.endings import Endings
from boardgames.testing.exploring import Explorer
from boardgames.testing.failures import idle_error, law_error, strict_error
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.laws import laws_for
from boardgames.testing.option_effects import option_effects
from boardgames.testing.playouts import GAMES, MAX_MOVES, MOVE_LIMIT, Plan
from boardgames.testing.report import CheckReport
from boardgames.testing.strategies import Games, draw_plans
from boardgames.testing.trace import Failure, Invariant, Law, Skip, Transition, users_laws


def check_game(
    game: Games,
    invariants: Iterable[Invariant] = (),
    *,
    games: int | None = None,
    max_moves: int = MAX_MOVES,
    seed: int | None = 0,
    progress: Callable[[int], object] | None = None,
    transitions: Iterable[Transition] = (),
    strict: bool = False,
) -> CheckReport:
    """Play many games, check the laws and your own on the way, and report what was exercised.

    Args:
        game: One game; or a class or name, for all its variants; or a strategy for games.
        invariants: Functions of a state that assert. Each is checked at every state.
        games: How many games to play. The default is `max_examples` of the active Hypothesis
            profile, which is 100 unless you load another.
        max_moves: Where to leave a game that has not ended.
        seed: Fixes which games are played. `None` draws a fresh one.
        progress: Called after each game with the number played so far.
        transitions: Functions of the state before a move, the move and the state after it, that
            assert. Each is checked on every move, and on some that are only tried.
        strict: Whether the report's warnings are a failure.

    Raises:
        LawError: A law is broken, and the error has the shortest game found that breaks it. Or no
            game had a move, or the check is strict and has warnings.
    """
    __tracebackhide__ = True
    check = Check.of(game, invariants, transitions, games, max_moves, seed)
    return check.run(strict, progress or (lambda _: None), lambda _: None)


def check_moves(
    game: Game[Any],
    moves: Iterable[Any],
    *,
    seed: int = 0,
    invariants: Iterable[Invariant] = (),
    transitions: Iterable[Transition] = (),
) -> Any:
    """Check every law, and your own, at every state of one game, and return the last state.

    Raises:
        LawError: A law is broken.
    """
    __tracebackhide__ = True
    laws = laws_for(game, _users_laws(invariants, transitions))
    with closing(HashSeedCheck()) as checker:
        result = check_throughout(game, seed, moves, laws, checker)
    if isinstance(result, Failure):
        raise law_error(result) from result.cause
    return result.state


def _users_laws(invariants: Any, transitions: Any) -> list[Law]:
    return users_laws(
        _functions("invariants", invariants, "state"),
        _functions("transitions", transitions, "before", "move", "after"),
    )


def _functions(name: str, given: Any, *parameters: str) -> tuple[Any, ...]:
    listed: tuple[Any, ...] = tuple(given) if isinstance(given, Iterable) else (None,)
    if not all(map(callable, listed)):
        raise OptionError(f"{name} must be a list of functions, not {quote(given)}")
    for function in filter(isfunction, listed):
        try:
            signature(function).bind(*parameters)
        except TypeError:
            # A decorator may supply arguments that the signature still shows.
            if not hasattr(function, "__wrapped__"):
                wanted = f"each of the {name} takes ({', '.join(parameters)})"
                raise OptionError(f"{wanted}, and {function.__name__} does not") from None
    return listed


@attrs.frozen
class Check:
    plans: Sequence[Plan]
    users: Sequence[Law]
    max_moves: int
    seed: int

    @classmethod
    def of(
        cls,
        game: Games,
        invariants: Iterable[Invariant],
        transitions: Iterable[Transition],
        games: int | None,
        max_moves: int,
        seed: int | None,
    ) -> "Check":
        users, seed = _users_laws(invariants, transitions), resolve_seed(seed)
        count = None if games is None else GAMES.check(games)
        MOVE_LIMIT.check(max_moves)
        return cls(draw_plans(game, count, seed), users, max_moves, seed)

    def run(
        self, strict: bool, progress: Callable[[int], object], on_failure: Callable[[str], object]
    ) -> CheckReport:
        """`on_failure` gets a broken law's name before the game is shortened, which takes time."""
        __tracebackhide__ = True
        coverage, endings = RuleCoverage(), Endings()
        with closing(HashSeedCheck()) as checker:
            explorer = Explorer(self._laws, self.max_moves, checker, coverage, endings.record)
            if failure := explorer.run(self.plans, progress, lambda: len(coverage.unmet())):
                on_failure(failure.law.name)
                failure = simplest_failure(failure, self._varied(), self.users, checker)
                raise law_error(failure) from failure.cause
        report, game = self._report(explorer, coverage, endings), self.plans[0].game
        if self.max_moves and not report.longest:
            start = game.start(self.plans[0].seed)
            raise idle_error(start, self.plans[0].seed, findings.why_idle(start), report)
        if strict and report.warnings:
            game = endings.blocked[0].game if endings.blocked else game
            settings = {"games": report.games, "max_moves": self.max_moves, "seed": self.seed}
            raise strict_error(game, report, settings)
        return report

    def _laws(self, game: Game[Any]) -> list[Law]:
        return laws_for(game, self.users)

    def _varied(self) -> list[str]:
        """The options that were left free, and so may be simplified."""
        first, *others = (values_of(plan.game) for plan in self.plans)
        return [name for name in first if any(other.get(name) != first[name] for other in others)]

    def _report(self, explorer: Explorer, coverage: RuleCoverage, endings: Endings) -> CheckReport:
        games, game, tally = len(self.plans), self.plans[0].game, explorer.tally
        skips: dict[str, Skip] = {
            name: result
            for name, results in tally.items()
            for result in results
            if result and result.reason
        }
        checked = [law.name for law in self._laws(game) if None in tally.get(law.name, ())]
        own = {law.name for law in self.users}
        options = option_effects(self.plans, self.max_moves)
        warnings = [
            *findings.of_classes(game),
            *(findings.of_unmet(feature, games) for feature in coverage.unmet()),
            *(findings.of_none(*pair) for pair in coverage.answered_none.items()),
            *findings.of_options(options),
            *endings.warnings(self.max_moves),
            *(
                f"{name} was not checked, since {one.reason}."
                for name, one in skips.items()
                if one.warns
            ),
        ]
        return CheckReport(
            laws=tuple(
                name
                for place, name in enumerate(checked)
                if name not in skips and (name in own or name not in checked[:place])
            ),
            games=games,
            variants=len({plan.game for plan in self.plans}),
            states=sum(endings.lengths) + games,
            longest=max(endings.lengths),
            endings=dict(endings.checked.most_common()),
            coverage={"games": dict(endings.own.most_common()), **coverage.by_group()},
            option_effects=options,
            skipped={name: str(skip.reason) for name, skip in skips.items()},
            warnings=tuple(warnings),
        )
