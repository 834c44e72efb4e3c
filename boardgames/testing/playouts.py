"""Playout policies that together reach late positions and rare endings.

Uniformly random play does not: it seldom fills a board or repeats a position, and where a move can
win, one soon does.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import attrs

from boardgames.core.chance import derive_seed, pick
from boardgames.core.protocol import Game, State
from boardgames.core.seating import base_view
from boardgames.options.domains import MAX_COUNT, MAX_WORK, Integer
from boardgames.options.fields import Option

MAX_MOVES = 1_000
GAMES = Option("games", Integer(1, MAX_COUNT))
MOVE_LIMIT = Option("max_moves", Integer(0, MAX_WORK))
STYLES = ("uniform", "lingering", "quirky", "repetitive", "eager")
_CANDIDATES = 8


@attrs.frozen
class Plan:
    """All that decides one playthrough. The `opening` holds indexes into the legal moves."""

    game: Game[Any]
    seed: int
    style: str
    opening: tuple[int, ...]
    variation: int

    def rng(self, purpose: str) -> Random:
        # Hypothesis often repeats one field while it changes another, so all of them count.
        return Random(derive_seed(self.variation, purpose, self.seed, self.style, *self.opening))


class MoveChooser:
    """Chooses the moves of one plan. `steer` may name a move, in place of the style's."""

    def __init__(
        self,
        plan: Plan,
        max_moves: int,
        steer: Callable[[State[Any], Random], Sequence[Any]] | None = None,
    ) -> None:
        self._plan, self._steer = plan, steer
        self._rng = rng = plan.rng("moves")
        # After this many moves it plays to win, so that even a long game is likely to end.
        self._greedy_after = int(max_moves * (0.1 + 0.3 * rng.random()))
        self._symbol_weights: dict[str, float] = defaultdict(lambda: rng.random() - 0.5)

    def choose(self, state: State[Any], made: Sequence[Any]) -> Any:
        moves, opening = state.legal_moves(), self._plan.opening
        if len(made) < len(opening):
            return moves[opening[len(made)] % len(moves)]
        is_early = len(made) < self._greedy_after
        if is_early and self._steer and (steered := self._steer(state, self._rng)):
            return steered[0]
        style = self._plan.style if is_early else "eager"
        if style == "uniform":
            return pick(moves, self._rng)
        candidates = [pick(moves, self._rng) for _ in range(_CANDIDATES)]
        if len(moves) == 1:
            return moves[0]
        if style == "lingering":
            going_on = (
                move for move in candidates if not state.apply_unchecked(move).is_terminal()
            )
            return next(going_on, candidates[0])
        if style == "quirky":
            return max(candidates, key=self._weight_of)
        if style == "repetitive":
            return next((move for move in made[-4:] if move in moves), candidates[0])
        return max(dict.fromkeys(candidates[:4]), key=lambda move: _value_after(state, move))

    def _weight_of(self, move: Any) -> float:
        """Random weights on the notation's characters favor some kinds of move, in any game."""
        return sum(self._symbol_weights[sign] for sign in str(move)) + 0.2 * self._rng.random()


def _value_after(state: State[Any], move: Any) -> tuple[float, ...]:
    """A variant with another ending may have no estimate. Then its base's leads toward an end."""
    after = state.apply_unchecked(move)
    if after.is_terminal():
        return (after.scores()[state.player],)
    base, own = base_view(after), after.evaluate()[state.player]
    if base is after or base.is_terminal():
        return (own,)
    return own, base.evaluate()[base_view(state).player]
