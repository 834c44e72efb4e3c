"""The tree of plain Monte Carlo tree search: upper confidence bounds, and random continuations."""

from collections.abc import Sequence
from itertools import count
from math import log, sqrt
from operator import add
from random import Random
from typing import Any

import attrs

from boardgames.core.chance import pick
from boardgames.core.protocol import State, View, hides_something

_MAX_ROLLOUT = 300
# Past this many nodes the tree stops growing, which bounds the memory of a long search.
_MAX_NODES = 500_000


@attrs.define(eq=False)
class _Node:
    """A move by one seat, after the moves above it in the tree.

    Attributes:
        total: That seat's shares of the win, summed over the visits.
        availability: How often the move was legal when its parent was visited.
        winner: A child that is known to win at once.
    """

    seat: int
    visits: int = 0
    total: float = 0.0
    availability: int = 1
    children: dict[tuple[int, Any], "_Node"] = attrs.Factory(dict)
    winner: tuple[int, Any] | None = None

    def ucb(self, exploration: float) -> float:
        return self.total / self.visits + exploration * sqrt(log(self.availability) / self.visits)


class UctTree:
    """Each iteration samples a state that fits the view, and all samples share one tree."""

    def __init__(self, view: View[Any], rng: Random, rollout: int, exploration: float) -> None:
        self._view, self._rng, self._rollout, self._exploration = view, rng, rollout, exploration
        self._root = _Node(view.player)
        self.iterations = 0
        self.totals = [0.0] * view.game.seats

    @property
    def has_win(self) -> bool:
        return self._root.winner is not None

    def playable(self, moves: Sequence[Any]) -> Sequence[Any]:
        """A move that is known to win at once, or else all."""
        return [self._root.winner[1]] if self._root.winner else moves

    def statistics(self) -> dict[Any, tuple[int, float]]:
        """The visits of each move that was tried, and the mover's shares summed over them."""
        return {key[1]: (one.visits, one.total) for key, one in self._root.children.items()}

    def grow(self, most: int) -> None:
        """One iteration."""
        self.iterations += 1
        state = self._view.sample(self._rng)
        path, node = [], self._root
        while (node is self._root or node.visits) and (moves := state.legal_moves()):
            seat, parent = state.player, node
            key = parent.winner or self._select(parent, [(seat, move) for move in moves])
            state = state.apply_unchecked(key[1])
            node = parent.children.get(key) or _Node(seat)
            if self.iterations < _MAX_NODES:
                parent.children[key] = node
            if not (node.visits or hides_something(state.game)):
                outcome = state.outcome()
                parent.winner = key if outcome and outcome.scores[seat] == 1 else None
            path.append(node)
        scores = self._roll_out(state)
        for node in path:
            node.visits += 1
            node.total += scores[node.seat]
        self.totals = list(map(add, self.totals, scores))

    def _select(self, parent: _Node, keys: list[tuple[int, Any]]) -> tuple[int, Any]:
        """An untried move, or else the one with the highest upper confidence bound."""
        children, untried = parent.children, []
        for key in keys:
            if child := children.get(key):
                child.availability += 1
            else:
                untried.append(key)
        if untried:
            return pick(untried, self._rng)
        return max(keys, key=lambda key: children[key].ucb(self._exploration))

    def _roll_out(self, state: State[Any]) -> tuple[float, ...]:
        for made in count():
            if not (moves := state.legal_moves()):
                break
            if made >= self._rollout:
                estimate = state.evaluate()
                if min(estimate) != max(estimate) or made >= _MAX_ROLLOUT:
                    return estimate
            state = state.apply_unchecked(pick(moves, self._rng))
        return state.scores()
