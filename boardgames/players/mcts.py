"""Monte Carlo tree search, over information sets where something is hidden."""

from itertools import count
from math import log, sqrt
from random import Random
from typing import Any, ClassVar

import attrs

from boardgames.core.chance import pick
from boardgames.core.configurable import Configurable
from boardgames.core.player import Context
from boardgames.core.protocol import MoveT, State, View, hides_something
from boardgames.options.domains import MAX_WORK, SECONDS, Integer
from boardgames.options.fields import option, option_in
from boardgames.players.common import moves_to_choose_from, timer

_DEFAULT_ITERATIONS = 1_000
_EXPLORATION = 0.6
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

    def ucb(self) -> float:
        return self.total / self.visits + _EXPLORATION * sqrt(log(self.availability) / self.visits)


@attrs.frozen(kw_only=True, repr=False)
class MCTSPlayer(Configurable):
    """Grows a tree of moves toward those that did best in random continuations.

    Where there is chance or a secret, each iteration samples another state that fits the view, and
    all share one tree. With neither `iterations` nor `time` it does 1,000 iterations.

    Attributes:
        iterations: How many continuations to try.
        time: How many seconds to think about a move.
        rollout: After this many random moves, the game's `evaluate` ends a continuation. If that
            has no opinion, play goes on.
    """

    name: ClassVar[str] = "mcts"

    iterations: int | None = option_in(
        Integer(1, MAX_WORK, optional=True), None, "Iterations to run."
    )
    time: float | None = option_in(SECONDS, None, "Seconds to think about a move.")
    rollout: int = option(2, "Random moves before an estimate.", between=(0, 100_000))

    def choose(self, view: View[MoveT], context: Context | None = None) -> MoveT:
        """The move that was tried most. Without a context, a view always gets the same move."""
        context = context or Context(Random(0))
        moves = moves_to_choose_from(view)
        if len(moves) == 1:
            return moves[0]
        out_of_time = timer(self.time, context)
        limit = self.iterations or (None if self.time else _DEFAULT_ITERATIONS)
        root = _Node(view.player)
        for done in count(1):
            self._iterate(root, view.sample(context.rng), context.rng, may_grow=done < _MAX_NODES)
            if done == limit or root.winner or out_of_time():
                break

        def rank_key(move: MoveT) -> tuple[bool, int, float]:
            node = root.children.get((view.player, move)) or _Node(view.player)
            return root.winner == (view.player, move), node.visits, node.total

        return max(moves, key=rank_key)

    def _iterate(self, root: _Node, state: State[Any], rng: Random, may_grow: bool) -> None:
        path, node = [], root
        while (node is root or node.visits) and (moves := state.legal_moves()):
            seat, parent = state.player, node
            key = parent.winner or _select(parent, [(seat, move) for move in moves], rng)
            state = state.apply_unchecked(key[1])
            node = parent.children.get(key) or _Node(seat)
            if may_grow:
                parent.children[key] = node
            if not (node.visits or hides_something(state.game)):
                outcome = state.outcome()
                parent.winner = key if outcome and outcome.scores[seat] == 1 else None
            path.append(node)
        scores = self._roll_out(state, rng)
        for node in path:
            node.visits += 1
            node.total += scores[node.seat]

    def _roll_out(self, state: State[Any], rng: Random) -> tuple[float, ...]:
        for made in count():
            if not (moves := state.legal_moves()):
                break
            if made >= self.rollout:
                estimate = state.evaluate()
                if min(estimate) != max(estimate) or made >= _MAX_ROLLOUT:
                    return estimate
            state = state.apply_unchecked(pick(moves, rng))
        return state.scores()


def _select(parent: _Node, keys: list[tuple[int, Any]], rng: Random) -> tuple[int, Any]:
    """An untried move, or else the one with the highest upper confidence bound."""
    children, untried = parent.children, []
    for key in keys:
        if child := children.get(key):
            child.availability += 1
        else:
            untried.append(key)
    return pick(untried, rng) if untried else max(keys, key=lambda key: children[key].ucb())
