"""Playing a game, and checking the laws on the way."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

import attrs

from boardgames.core.chance import pick
from boardgames.core.protocol import Game, State
from boardgames.testing.coverage import Coverage
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.playouts import MoveChooser, Plan
from boardgames.testing.replay_laws import seed_replays_the_game
from boardgames.testing.trace import (
    Failure,
    Frequency,
    Law,
    Tally,
    Trace,
    first_failure,
    sample_evenly,
)

# The costly laws are checked at move n with probability RATE / (2 * RATE + n).
_COSTLY_LAW_RATE = 6
# Late in a game, laws about moves are still tried on other moves at this share of the states.
_SIDE_MOVE_RATE = 0.1
SIDE_MOVES = 32
_HUNTED_MOVES_A_GAME = 100
_BURST = 12
# The share of its moves at which a game is steered. The games take these in turn.
_STEERED_SHARES = (0.9, 0, 0.3, 0.9, 0)


def begin_trace(game: Game[Any], seed: int, checker: HashSeedCheck) -> Trace | Failure:
    try:
        return Trace.begin(game, seed, checker)
    except Exception as error:  # The game's own code may raise anything.
        return Failure(seed_replays_the_game, game, seed, (), error)


@attrs.define
class Explorer:
    """Plays plans. `on_end` gets each last state, and whether it is one move off the game."""

    laws_of: Callable[[Game[Any]], Sequence[Law]]
    max_moves: int
    checker: HashSeedCheck
    coverage: Coverage
    on_end: Callable[[Trace, bool], object] = lambda trace, is_aside: None
    tally: Tally = attrs.Factory(dict)

    def explore(self, plan: Plan) -> Failure | None:
        trace = begin_trace(plan.game, plan.seed, self.checker)
        if isinstance(trace, Failure):
            return trace
        laws = self.laws_of(plan.game)
        on_moves = _checked_at(laws, "move")
        cheap = _checked_at(laws, "move", "always")
        costly = _checked_at(laws, "often")
        at_the_end = _checked_at(laws, "often", "once")
        share = _STEERED_SHARES[plan.variation % len(_STEERED_SHARES)]

        def steer(state: State[Any], rng: Random) -> Sequence[Any]:
            return self.coverage.rarest_move(state, rng) if rng.random() < share else ()

        chooser, rng = MoveChooser(plan, self.max_moves, steer), plan.rng("laws")
        while not (failure := first_failure(trace, cheap, self.tally)):
            is_last = trace.state.is_terminal() or len(trace.moves) >= self.max_moves
            chance = rng.random()
            thorough = chance * (2 * _COSTLY_LAW_RATE + len(trace.moves)) < _COSTLY_LAW_RATE
            if (is_last or thorough) and (
                failure := first_failure(trace, at_the_end if is_last else costly, self.tally)
            ):
                break
            try:
                self.coverage.record(trace)
                if is_last:
                    self.on_end(trace, False)
                    break
                looks_aside = thorough or (on_moves and chance < _SIDE_MOVE_RATE)
                if looks_aside and (failure := self._check_aside(trace, cheap, on_moves)):
                    break
                trace = trace.then(chooser.choose(trace.state, trace.moves))
            except Exception:
                if failure := self._explain_error(trace, laws):
                    break
                raise
        return failure

    def run(
        self, plans: Sequence[Plan], progress: Callable[[int], object], wanted: Callable[[], int]
    ) -> Failure | None:
        """Play the games, and then hunt for as long as `wanted` counts something still to find."""
        for played, plan in enumerate(plans, 1):
            if failure := self.explore(plan):
                return failure
            progress(played)
        moves = min(_HUNTED_MOVES_A_GAME, self.max_moves) * len(plans)
        return self._hunt(moves, plans[0].rng("hunt"), wanted)

    def _hunt(self, moves: int, rng: Random, wanted: Callable[[], int]) -> Failure | None:
        """Go back to rare states and play on for a few steered moves, as Go-Explore does."""
        while moves > 0 and (left := wanted()) and (trace := self.coverage.rare_game(rng)):
            laws, moves = self.laws_of(trace.game), moves - 1
            cheap = _checked_at(laws, "move", "always")
            for _ in range(min(_BURST, self.max_moves - len(trace.moves))):
                try:
                    legal = trace.state.legal_moves()
                    steered = rng.random() < max(_STEERED_SHARES)
                    chosen = self.coverage.rarest_move(trace.state, rng) if steered else ()
                    self.coverage.record(trace := trace.then(pick(chosen or legal, rng)))
                except Exception:
                    if failure := self._explain_error(trace, laws):
                        return failure
                    raise
                moves, is_new = moves - 1, wanted() < left
                if failure := first_failure(trace, laws if is_new else cheap, self.tally):
                    return failure
                if trace.state.is_terminal():
                    self.on_end(trace, True)
                if is_new or trace.state.is_terminal():
                    break
        return None

    def _check_aside(
        self, trace: Trace, at_ends: Sequence[Law], on_moves: Sequence[Law]
    ) -> Failure | None:
        """Check other moves, and the endings that they give, since a game itself has only one."""
        for after in successors(trace, SIDE_MOVES):
            is_over = after.state.is_terminal()
            if failure := first_failure(after, at_ends if is_over else on_moves, self.tally):
                return failure
            if is_over:
                self.coverage.record(after)
                self.on_end(after, True)
        return None

    def _explain_error(self, trace: Trace, laws: Sequence[Law]) -> Failure | None:
        """The game raised, here or a move on. Find the law that says where."""
        laws = _checked_at(laws, "move", "always", "often")
        if failure := first_failure(trace, laws):
            return failure
        everyone = successors(trace, len(trace.state.legal_moves()))
        return next(filter(None, (first_failure(after, laws) for after in everyone)), None)


def _checked_at(laws: Sequence[Law], *frequencies: Frequency) -> list[Law]:
    return [law for law in laws if law.frequency in frequencies]


def successors(trace: Trace, most: int) -> Iterator[Trace]:
    return map(trace.then, sample_evenly(trace.state.legal_moves(), most))
