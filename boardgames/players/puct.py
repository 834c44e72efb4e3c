"""The tree of a search that an evaluator guides: PUCT, with batches of leaves by virtual loss."""

from collections.abc import Sequence
from math import sqrt
from operator import add
from random import Random
from typing import Any, NamedTuple

from boardgames.core.protocol import State, View, hides_something, without_secrets
from boardgames.players.evaluator import Evaluator, evaluate

# Past this many, leaves are evaluated but not expanded, which bounds the memory of a long search.
_MAX_EXPANSIONS = 100_000
# The Dirichlet parameters of all moves together, so that noise suits any number of moves.
_NOISE_CONCENTRATION = 10


class _Node:
    """A move by one seat, in a game with nothing hidden.

    Attributes:
        visits: With those whose leaf awaits its value. They count as losses until then.
        total: The seat's shares of the win, summed over the visits.
        estimate: The evaluator's value after the move, which stands in for its untried replies.
        proven: The scores, if the move ends the game or the reply can win at once.
        winner: That reply.
    """

    __slots__ = (
        *("seat", "move", "prior", "visits", "total", "estimate"),
        *("proven", "winner", "_children", "_untried"),
    )

    def __init__(self, seat: int, move: Any, prior: float) -> None:
        self.seat, self.move, self.prior = seat, move, prior
        self.visits, self.total = 0, 0.0
        self.estimate: Sequence[float] = ()
        self.proven: Sequence[float] = ()
        self.winner: _Node | None = None
        self._children: Any = None

    def expand(self, seat: int, moves: Sequence[Any], priors: list[float], rng: Random) -> None:
        # Ties are broken by a random first move, since the order of moves favors one corner.
        first = int(rng.random() * len(moves))
        order = sorted(range(first - len(moves), first), key=priors.__getitem__)
        self._untried = moves, priors, order
        self._children = []

    def children(self) -> list["_Node"]:
        return self._children or []

    def candidates(self, state: State[Any]) -> list["_Node"]:
        """The children to choose among; none at a leaf.

        Untried moves differ only in their priors, so only the likeliest of them needs a node.
        """
        children: list[_Node] | None = self._children
        if children is None:
            return []
        if not children or children[-1].visits:
            moves, priors, order = self._untried
            if order:
                place = order.pop()
                children.append(_Node(state.player, moves[place], priors[place]))
        return children

    def prior_sum(self, candidates: list["_Node"]) -> float:
        return 1


class _SampledNode(_Node):
    """A move in a game with chance or secrets, where each sample may allow other replies."""

    __slots__ = ()

    def expand(self, seat: int, moves: Sequence[Any], priors: list[float], rng: Random) -> None:
        children = self._children = self._children or {}
        for move, prior in zip(moves, priors, strict=True):
            # Relative to an even share, or a move that was once forced would stay the favorite.
            weight = prior * len(moves)
            child = children.setdefault((seat, move), _SampledNode(seat, move, weight))
            child.prior = (child.prior + weight) / 2

    def children(self) -> list[_Node]:
        return list(self._children.values()) if self._children else []

    def candidates(self, state: State[Any]) -> list[_Node]:
        """None if a legal move has no prior yet, so that this sample is evaluated too."""
        seat, children = state.player, self._children or {}
        try:
            return [children[seat, move] for move in state.legal_moves()]
        except KeyError:
            return []

    def prior_sum(self, candidates: list[_Node]) -> float:
        return sum([child.prior for child in candidates]) or 1


class _Leaf(NamedTuple):
    path: list[_Node]
    view: View[Any]
    moves: tuple[Any, ...]


class PuctTree:
    """The evaluator gets the mover's view of a sample, so it never sees a real secret."""

    def __init__(
        self,
        view: View[Any],
        rng: Random,
        evaluator: Evaluator,
        batch: int,
        noise: float,
        exploration: float,
    ) -> None:
        self._view, self._rng, self._evaluator = view, rng, evaluator
        self._batch, self._exploration = batch, exploration
        self._is_sampled = hides_something(view.game)
        self._expansions = self.iterations = 0
        self.totals = [0.0] * view.game.seats
        self._root = root = (_SampledNode if self._is_sampled else _Node)(view.player, None, 1)
        moves = view.legal_moves()
        ((priors, root.estimate),) = evaluate(evaluator, [without_secrets(view)], [moves])
        root.expand(view.player, moves, _with_noise(priors, noise, rng) if noise else priors, rng)

    @property
    def has_win(self) -> bool:
        return self._root.winner is not None

    def playable(self, moves: Sequence[Any]) -> Sequence[Any]:
        """A move that is known to win at once; else those not known to lose, if any."""
        if self._root.winner:
            return [self._root.winner.move]
        proven = (child for child in self._root.children() if child.proven)
        lost = [child.move for child in proven if not child.proven[child.seat]]
        return [move for move in moves if move not in lost] or moves

    def statistics(self) -> dict[Any, tuple[int, float]]:
        """The visits of each move that was tried, and the mover's shares summed over them."""
        return {child.move: (child.visits, child.total) for child in self._root.children()}

    def grow(self, most: int) -> None:
        """One batch, of at most so many iterations."""
        leaves: list[_Leaf] = []
        waiting: set[_Node] = set()
        for _ in range(min(most, self._batch)):
            path, state = self._descend()
            if path[-1] in waiting:  # The same position would only be evaluated twice.
                break
            for node in path:
                node.visits += 1
            if scores := path[-1].proven:
                self._back_up(path, scores)
            elif moves := state.legal_moves():
                view = state.view(state.player) if self._is_sampled else state
                leaves.append(_Leaf(path, view, moves))
                if not self._is_sampled:
                    waiting.add(path[-1])
            else:
                self._end_at(path, state.scores())
        if leaves:
            self._evaluate(leaves)

    def _descend(self) -> tuple[list[_Node], State[Any]]:
        state, node = self._view.sample(self._rng), self._root
        if node.winner:
            return [node, node.winner], state
        path = [node]
        while not node.proven and (candidates := node.candidates(state)):
            node = self._select(node, candidates)
            state = state.apply_unchecked(node.move)
            path.append(node)
        return path, state

    def _select(self, parent: _Node, candidates: list[_Node]) -> _Node:
        """PUCT among the moves that are legal in this sample."""
        visits = sum([one.visits for one in candidates]) if self._is_sampled else parent.visits
        weight = self._exploration * sqrt(visits or 1) / parent.prior_sum(candidates)
        first_play_urgency = parent.estimate[candidates[0].seat]
        best, best_bound = candidates[0], -1.0
        for child in candidates:
            value = child.total / child.visits if child.visits else first_play_urgency
            if (bound := value + weight * child.prior / (1 + child.visits)) > best_bound:
                best, best_bound = child, bound
        return best

    def _end_at(self, path: list[_Node], scores: Sequence[float]) -> None:
        if not self._is_sampled:
            parent, last = path[-2:]
            last.proven = scores
            if scores[last.seat] == 1:
                parent.winner, parent.proven = last, scores
        self._back_up(path, scores)

    def _evaluate(self, leaves: list[_Leaf]) -> None:
        views, moves = [leaf.view for leaf in leaves], [leaf.moves for leaf in leaves]
        answers = evaluate(self._evaluator, views, moves)
        for (path, view, legal), (priors, values) in zip(leaves, answers, strict=True):
            if self._expansions < _MAX_EXPANSIONS:
                self._expansions += 1
                path[-1].estimate = values
                path[-1].expand(view.player, legal, priors, self._rng)
            self._back_up(path, values)

    def _back_up(self, path: list[_Node], scores: Sequence[float]) -> None:
        for node in path:
            if node.proven:  # What was estimated before the proof no longer counts.
                node.total = node.visits * node.proven[node.seat]
            else:
                node.total += scores[node.seat]
        self.iterations += 1
        self.totals = list(map(add, self.totals, scores))


def _with_noise(priors: list[float], share: float, rng: Random) -> list[float]:
    """Dirichlet noise, as gamma variates over their sum."""
    draws = [rng.gammavariate(_NOISE_CONCENTRATION / len(priors), 1) for _ in priors]
    scale = share / sum(draws)
    return [(1 - share) * prior + scale * draw for prior, draw in zip(priors, draws, strict=True)]
