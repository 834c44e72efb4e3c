"""Making a failure simpler: fewer moves, default options, seed 0.

Hypothesis shrinks the choices that led to a game, where dropping one changes the meaning of all
later ones. Here the moves themselves are dropped. Effort is counted in moves made, not seconds, so
the result is the same on any machine.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from boardgames.core.protocol import Game
from boardgames.options.building import with_default
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.playouts import STYLES, MoveChooser, Plan
from boardgames.testing.trace import Failure, Trace, first_failure

_BUDGET = 60_000
# What checking a law costs, in moves.
_COST = {"move": 1, "always": 1, "often": 10, "once": 40}
_FRESH_GAMES = 60

# Gives a game with one option at its default.
_Reset = Callable[[Any, str], Game[Any]]


class Shrinker:
    def __init__(self, failure: Failure, checker: HashSeedCheck, effort: float = 1) -> None:
        self.best = failure
        self._effort = effort
        self._law = failure.law
        self._checker = checker
        self._budget = 0

    def shrink(self, simpler: Sequence[str], reset: _Reset = with_default) -> Failure:
        """The simplest failure found. `simpler` names the options that may be changed."""
        steps = [
            self._try_prefixes,
            self._drop_moves,
            lambda: self._simplify_start(simpler, reset),
            self._try_short_games,
            self._try_new_games,
            self._try_other_endings,
            self._search_breadth_first,
        ]
        for step in steps:
            self._budget = int(self._effort * _BUDGET)
            with suppress(_BudgetExhausted):
                step()
        return self.best

    def _spend(self, moves: int) -> None:
        self._budget -= moves
        if self._budget < 0:
            raise _BudgetExhausted

    def _fails(self, trace: Trace | None) -> bool:
        """Whether the law breaks here; if so, this is the new best failure."""
        self._spend(_COST[self._law.frequency])
        failure = None if trace is None else first_failure(trace, [self._law])
        self.best = failure or self.best
        return failure is not None

    def _replay(self, moves: Sequence[Any], start: tuple[Game[Any], int] | None = None) -> Any:
        """The trace of those of the moves that are legal, or `None` if the game raises.

        It starts anew each time, since a broken game may change its old states.
        """
        self._spend(len(moves))
        game, seed = start or (self.best.game, self.best.seed)
        try:
            trace = Trace.begin(game, seed, self._checker)
            for move in moves:
                # By notation, since under other options a move may be another value.
                with suppress(ValueError):
                    move = trace.state.check_move(move if game is self.best.game else str(move))
                    trace = trace.then(move)
        except Exception:  # Another fault than the one that is being shrunk.
            return None
        return trace

    def _try_prefixes(self) -> None:
        moves, length = self.best.moves, 0
        while length < len(moves) and not self._fails(self._replay(moves[:length])):
            length += 1 + length // 16

    def _drop_moves(self) -> None:
        while any(self._fails(self._replay(fewer)) for fewer in _shorter(self.best.moves)):
            pass

    def _simplify_start(self, names: Sequence[str], reset: _Reset) -> None:
        for name in names:
            with suppress(KeyError, ValueError):  # The game may lack the option, or need it.
                if (game := reset(self.best.game, name)) != self.best.game:
                    self._try_start(game, self.best.seed)
        if self.best.seed:
            self._try_start(self.best.game, 0)

    def _try_start(self, game: Game[Any], seed: int) -> None:
        moves = self.best.moves
        if not self._fails(self._replay(moves, (game, seed))):
            any(self._walk(game, seed, variation, len(moves)) for variation in range(len(STYLES)))

    def _search_breadth_first(self) -> None:
        """Try all shorter games, shortest first."""
        queue: deque[tuple[Any, ...]] = deque([()])
        seen = set()
        while queue and len(queue[0]) < len(self.best.moves):
            moves = queue.popleft()
            trace = self._replay(moves)
            if self._fails(trace):
                break
            with suppress(Exception):  # The game is broken, so it may raise anything.
                if trace.state not in seen:
                    seen.add(trace.state)
                    queue += [(*moves, move) for move in trace.state.legal_moves()]

    def _try_short_games(self) -> None:
        """Try many short games. With chance, another deal may show at once what this one hid."""
        game, most = self.best.game, 1
        while most < len(self.best.moves):
            for variation in range(_FRESH_GAMES):
                seed = variation if game.has_chance else self.best.seed
                self._walk(game, seed, variation, min(most, len(self.best.moves) - 1))
            most *= 4

    def _try_new_games(self) -> None:
        """Look for the same fault in new games, which may shrink further than this one."""
        game = self.best.game
        for variation in range(_FRESH_GAMES):
            previous_best = self.best
            seed = variation if game.has_chance else previous_best.seed
            try:
                if self._walk(game, seed, variation, 2 * len(previous_best.moves)):
                    self._drop_moves()
            finally:
                self.best = min(previous_best, self.best, key=lambda failure: len(failure.moves))

    def _try_other_endings(self) -> None:
        """Keep the first moves and play on from there, since dropping cannot undo a detour."""
        for variation in range(_FRESH_GAMES * len(self.best.moves)):
            best = self.best
            kept = best.moves[: variation % max(1, len(best.moves))]
            self._walk(best.game, best.seed, variation, len(best.moves) - 1, kept)

    def _walk(
        self, game: Game[Any], seed: int, variation: int, most: int, opening: Sequence[Any] = ()
    ) -> bool:
        """Whether a new game fails within `most` moves."""
        plan = Plan(game, seed, STYLES[variation % len(STYLES)], (), variation)
        chooser, trace = MoveChooser(plan, 10 * most), self._replay(opening, (game, seed))
        while trace is not None and len(trace.moves) <= most:
            if self._fails(trace):
                return True
            try:
                trace = trace.then(chooser.choose(trace.state, trace.moves))
            except Exception:  # The game is over, or has another fault.
                break
        return False


class _BudgetExhausted(BaseException):
    """Ends a step that is over budget. Not an `Exception`, so that no handler swallows it."""


def _shorter(moves: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """The moves without a stretch, long ones first, then without any two."""
    lengths = dict.fromkeys([*(len(moves) >> shift for shift in range(1, 10)), 4, 3, 2, 1])
    for length in sorted(filter(None, lengths), reverse=True):
        for first in reversed(range(0, len(moves) - length + 1, max(1, length // 4))):
            yield moves[:first] + moves[first + length :]
    for first, second in combinations(range(len(moves)), 2):
        yield moves[:first] + moves[first + 1 : second] + moves[second + 1 :]
