"""The minimax player: iterative deepening around the alpha-beta search."""

from math import fsum
from random import Random
from typing import Any, ClassVar

import attrs

from boardgames.core.chance import shuffled
from boardgames.core.configurable import Configurable
from boardgames.core.player import Context
from boardgames.core.protocol import MoveT, State, View, hides_something
from boardgames.options.domains import SECONDS, Integer
from boardgames.options.fields import option, option_in
from boardgames.players.alphabeta import MAX_DEPTH, ROUNDING, OutOfTime, Search
from boardgames.players.common import moves_to_choose_from, timer

# The node budget with neither a depth nor a time, so that play is the same on any machine.
_DEFAULT_NODES = 60_000
# Sampled deals are guesses, so looking far into one teaches little.
_DEFAULT_NODES_WHEN_SAMPLING = 1_500


@attrs.frozen(kw_only=True, repr=False)
class MinimaxPlayer(Configurable):
    """Looks ahead with alpha-beta search. It takes the quickest win and the slowest loss.

    Where there is chance or a secret, it searches several states that fit its view, and takes
    the move that does best on average. With neither `depth` nor `time` it searches a fixed
    number of positions. Unless a time or a clock cuts it short, the context's generator alone
    decides between equal moves.

    Attributes:
        depth: How many moves to look ahead.
        time: How many seconds to think about a move.
        samples: How many states to search where something is hidden.
    """

    name: ClassVar[str] = "minimax"

    depth: int | None = option_in(
        Integer(1, MAX_DEPTH, optional=True), None, "Moves to look ahead."
    )
    time: float | None = option_in(SECONDS, None, "Seconds to think about a move.")
    samples: int = option(12, "States to search where something is hidden.", between=(1, 10_000))

    def choose(self, view: View[MoveT], context: Context | None = None) -> MoveT:
        """The best move found. Without a context, a view always gets the same move."""
        context = context or Context(Random(0))
        moves = shuffled(moves_to_choose_from(view), context.rng)
        if len(moves) == 1:
            return moves[0]
        out_of_time = timer(self.time, context)
        sampling = hides_something(view.game)
        budget = _DEFAULT_NODES_WHEN_SAMPLING if sampling else _DEFAULT_NODES
        unlimited = self.depth is not None or self.time is not None
        depth = 1

        def should_stop() -> bool:
            return out_of_time() or (not unlimited and depth > 1 and search.nodes > budget)

        search = Search(view.game.seats, should_stop)
        states = [view.sample(context.rng) for _ in range(self.samples if sampling else 1)]
        rank = _rank_on_average if sampling else _rank_exactly
        try:
            for depth in range(1, (self.depth or MAX_DEPTH) + 1):
                evaluations = search.evaluations
                if rank(search, states, moves, depth) or search.evaluations == evaluations:
                    break
        except OutOfTime:
            pass
        return moves[0]


def _rank_exactly(search: Search, states: list[State[Any]], moves: list[Any], depth: int) -> bool:
    """Bring each better move to the front as it is found. Return whether the best one wins."""
    best = search.score_move(states[0], moves[0], depth, None)
    for index in range(1, len(moves)):
        share = search.score_move(states[0], moves[index], depth, best)
        if share > best + ROUNDING:
            best = share
            moves.insert(0, moves.pop(index))
    return search.is_won(best)


def _rank_on_average(
    search: Search, states: list[State[Any]], moves: list[Any], depth: int
) -> bool:
    """Sort the moves by their mean over the states. Return whether the best one wins in all."""
    # A variant's ending can depend on what is hidden, and so be reached already in a sample.
    live = [state for state in states if not state.is_terminal()]
    shares = {
        move: [search.score_move(state, move, depth, None) for state in live] for move in moves
    }
    moves.sort(key=lambda move: -fsum(shares[move]))
    return all(map(search.is_won, shares[moves[0]]))
