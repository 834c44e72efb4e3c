"""Playing a game, and checking the laws on the way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from boardgames.core.protocol import Game
from boardgames.testing.failure import Failure, Invariant, first_failure
from boardgames.testing.laws import laws_for, seed_replays_the_game
from boardgames.testing.trial import Law, Trial, spread
from boardgames.testing.walking import Plan, Walker
from boardgames.testing.witnesses import Witnesses

# The costly laws are checked at move n with the chance of this over twice this plus n.
_THOROUGHNESS = 6
SIDE_MOVES = 32


def begin_trial(game: Game[Any], seed: int, witnesses: Witnesses) -> Trial | Failure:
    try:
        return Trial.begin(game, seed, witnesses)
    except Exception as error:  # The game's own code may raise anything.
        return Failure(seed_replays_the_game, game, seed, (), error)


@attrs.define
class Explorer:
    """Plays plans, and keeps count of what they reach."""

    invariants: Sequence[Invariant]
    max_moves: int
    witnesses: Witnesses
    lengths: list[int] = attrs.Factory(list)
    endings: Counter[str] = attrs.Factory(Counter)

    def explore(self, plan: Plan) -> Failure | None:
        trial = begin_trial(plan.game, plan.seed, self.witnesses)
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
        for after in successors(trial, SIDE_MOVES):
            if after.state.is_terminal():
                if failure := first_failure(after, laws):
                    return failure
                self._count_ending(after)
        return None

    def _check_next(self, trial: Trial, laws: Sequence[Law]) -> Failure | None:
        everyone = successors(trial, len(trial.state.legal_moves()))
        return next(filter(None, (first_failure(after, laws) for after in everyone)), None)

    def _count_ending(self, trial: Trial) -> None:
        outcome = trial.state.outcome()
        self.endings[outcome.reason if outcome else "move-limit"] += 1


def successors(trial: Trial, most: int) -> Iterator[Trial]:
    return map(trial.then, spread(trial.state.legal_moves(), most))
