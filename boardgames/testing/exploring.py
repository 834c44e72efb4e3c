"""Playing a game, and checking the laws on the way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from boardgames.core.protocol import Game
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.laws import laws_for, seed_replays_the_game
from boardgames.testing.playouts import MoveChooser, Plan
from boardgames.testing.trace import Failure, Invariant, Law, Trace, first_failure, sample_evenly

# The costly laws are checked at move n with probability RATE / (2 * RATE + n).
_COSTLY_LAW_RATE = 6
SIDE_MOVES = 32


def begin_trace(game: Game[Any], seed: int, checker: HashSeedCheck) -> Trace | Failure:
    try:
        return Trace.begin(game, seed, checker)
    except Exception as error:  # The game's own code may raise anything.
        return Failure(seed_replays_the_game, game, seed, (), error)


@attrs.define
class Explorer:
    """Plays plans, and keeps count of what they reach."""

    invariants: Sequence[Invariant]
    max_moves: int
    checker: HashSeedCheck
    lengths: list[int] = attrs.Factory(list)
    endings: Counter[str] = attrs.Factory(Counter)

    def explore(self, plan: Plan) -> Failure | None:
        trace = begin_trace(plan.game, plan.seed, self.checker)
        if isinstance(trace, Failure):
            return trace
        laws = laws_for(plan.game, self.invariants)
        cheap = [law for law in laws if law.frequency == "always"]
        costly = [law for law in laws if law.frequency == "often"]
        chooser, rng = MoveChooser(plan, self.max_moves), plan.rng("laws")
        while not (failure := first_failure(trace, cheap)):
            if trace.state.is_terminal() or len(trace.moves) >= self.max_moves:
                self.lengths.append(len(trace.moves))
                self._count_ending(trace)
                return first_failure(trace, laws)
            thorough = rng.random() * (2 * _COSTLY_LAW_RATE + len(trace.moves)) < _COSTLY_LAW_RATE
            if thorough and (failure := first_failure(trace, costly)):
                break
            try:
                if thorough and (failure := self._check_endings_nearby(trace, cheap)):
                    break
                trace = trace.then(chooser.choose(trace.state, trace.moves))
            except Exception:  # The game raised, here or a move on. Find the law that says where.
                if failure := first_failure(trace, costly) or self._check_next(trace, cheap):
                    break
                raise
        return failure

    def _check_endings_nearby(self, trace: Trace, laws: Sequence[Law]) -> Failure | None:
        """Check the terminal states one move away, since a game itself has only one."""
        for after in successors(trace, SIDE_MOVES):
            if after.state.is_terminal():
                if failure := first_failure(after, laws):
                    return failure
                self._count_ending(after)
        return None

    def _check_next(self, trace: Trace, laws: Sequence[Law]) -> Failure | None:
        everyone = successors(trace, len(trace.state.legal_moves()))
        return next(filter(None, (first_failure(after, laws) for after in everyone)), None)

    def _count_ending(self, trace: Trace) -> None:
        outcome = trace.state.outcome()
        self.endings[outcome.reason if outcome else "move-limit"] += 1


def successors(trace: Trace, most: int) -> Iterator[Trace]:
    return map(trace.then, sample_evenly(trace.state.legal_moves(), most))
