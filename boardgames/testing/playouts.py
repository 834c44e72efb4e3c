"""Playout policies that together reach late positions and rare endings.

Uniformly random play does not: it seldom fills a board or repeats a position, and where a move can
win, one soon does.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any

import attrs

from boardgames.core.chance import derive_seed, pick
from boardgames.core.protocol import Game, State

MAX_MOVES = 1_000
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
    """Chooses the moves of one plan."""

    def __init__(self, plan: Plan, max_moves: int) -> None:
        self._plan = plan
        self._rng = rng = plan.rng("moves")
        # After this many moves it plays to win, so that even a long game is likely to end.
        self._greedy_after = int(max_moves * (0.1 + 0.3 * rng.random()))
        self._symbol_weights: dict[str, float] = defaultdict(lambda: rng.random() - 0.5)

    def choose(self, state: State[Any], made: Sequence[Any]) -> Any:
        moves, opening = state.legal_moves(), self._plan.opening
        if len(made) < len(opening):
            return moves[opening[len(made)] % len(moves)]
        style = self._plan.style if len(made) < self._greedy_after else "eager"
        if style == "uniform":
            return pick(moves, self._rng)
        candidates = [pick(moves, self._rng) for _ in range(_CANDIDATES)]
        if style == "lingering":
            return max(candidates, key=lambda m: not state.apply_unchecked(m).is_terminal())
        if style == "quirky":
            return max(candidates, key=self._weight_of)
        if style == "repetitive":
            return next((move for move in made[-4:] if move in moves), candidates[0])
        return max(candidates[:4], key=lambda move: _value_after(state, move))

    def _weight_of(self, move: Any) -> float:
        """Random weights on the notation's characters favor some kinds of move, in any game."""
        return sum(self._symbol_weights[sign] for sign in str(move)) + 0.2 * self._rng.random()


def _value_after(state: State[Any], move: Any) -> float:
    after = state.apply_unchecked(move)
    return (after.scores() if after.is_terminal() else after.evaluate())[state.player]
