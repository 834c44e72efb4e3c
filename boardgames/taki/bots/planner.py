"""Searching every way to play out a turn."""

from functools import cached_property
from math import exp
from random import Random
from statistics import fmean
from typing import Any, ClassVar

import attrs

from boardgames.core.configurable import Configurable
from boardgames.core.player import Context
from boardgames.core.protocol import State, View
from boardgames.core.seating import base_view
from boardgames.taki.bots.features import log_odds, shipped_weights, table_kind
from boardgames.taki.bots.heuristic import mover_view, ranked_moves
from boardgames.taki.moves import TakiMove
from boardgames.taki.state import TakiState
from boardgames.taki.text import new_events

_SAMPLES = 8
# Past this many positions, and in a run with more choices than this, the heuristic picks the move.
_MAX_POSITIONS = 250
_WIDEST_RUN = 5
_LONGEST_TURN = 100  # A variant's turn may never end.
_GOING_AGAIN = ("run", "plus", "king")


class Plan:
    """The search of one turn. It ends where unseen cards arrive, so they cannot affect it.

    The view may be a variant's, whose rules the search then follows.
    """

    def __init__(self, view: Any, weights: dict[str, float], rng: Random) -> None:
        self._view, self._weights, self._rng = view, weights, rng
        self._known: dict[tuple[Any, ...], float] = {}

    @cached_property
    def _samples(self) -> list[State[Any]]:
        return [self._view.sample(self._rng) for _ in range(_SAMPLES)]

    def best_move(self) -> TakiMove:
        moves = _candidates(self._view)
        if len(moves) == 1:
            return moves[0]
        state = self._view.sample(self._rng)
        return max(moves, key=lambda move: self._chance_after(state, (move,)))

    def _chance_after(self, before: State[Any], path: tuple[TakiMove, ...]) -> float:
        """The chance to win the round after a path and the best rest of the turn."""
        ruled, seat = before.apply_unchecked(path[-1]), self._view.player
        earlier, state = base_view(before), base_view(ruled)
        own_events = {event.kind for event in new_events(earlier, state) if event.seat == seat}
        outcome = ruled.outcome()
        if outcome and outcome != state.outcome():  # A variant's own ending.
            return 2 - len(path) / 100 if outcome.scores[seat] > min(outcome.scores) else -1
        if own_events & {"won-round", "went-out", "new-hand"}:
            return 2 - len(path) / 100
        has_new_cards = path[-1].card == "wild" or {*state.hands[seat]} - {*earlier.hands[seat]}
        if has_new_cards or own_events & {"drew", "penalty"}:
            return fmean(self._chance(_after(sample, path)) for sample in self._samples)
        view = state.view(seat)
        key = view.hand, view.counts, view.top, view.color, view.phase, view.player, view.run
        if key not in self._known:
            goes_on = state.player == seat and state.phase in _GOING_AGAIN
            if goes_on and len(path) < _LONGEST_TURN:
                moves = _candidates(view if ruled is state else ruled.view(seat))
                moves = moves[: 1 if len(self._known) > _MAX_POSITIONS else None]
                self._known[key] = max(self._chance_after(ruled, (*path, move)) for move in moves)
            else:
                self._known[key] = self._chance(state)
        return self._known[key]

    def _chance(self, state: TakiState) -> float:
        odds = log_odds(state.view(self._view.player), self._weights)
        return 1 / (1 + exp(min(-odds, 50)))


def _after(state: State[Any], path: tuple[TakiMove, ...]) -> TakiState:
    """As far as the path is legal, since a new card or rule may depend on what is hidden."""
    for made, move in enumerate(path):
        if made and move not in state.legal_moves():
            break
        state = state.apply_unchecked(move)
    end: TakiState = base_view(state)
    return end


def _candidates(view: Any) -> list[TakiMove]:
    moves = ranked_moves(view)
    if moves[0].card and not view.debt:  # Drawing by choice seldom pays, and can go on for ever.
        moves = [move for move in moves if move.action != "draw"]
    colored = sum(bool(move.card and move.card.color) for move in moves)
    return moves[:1] if view.phase == "run" and colored >= _WIDEST_RUN else moves


@attrs.frozen
class PlannerPlayer(Configurable):
    """Taki's default bot. It tries the ways to play out its turn, the heuristic's favorites first.

    It judges where each leaves it with weights that were fitted to its own games, and averages over
    sampled deals where it would get unseen cards.
    """

    name: ClassVar[str] = "planner"

    def choose(self, view: View[TakiMove], context: Context | None = None) -> TakiMove:
        """The first move of the best turn. Without a context, a view always gets the same move."""
        weights = shipped_weights(table_kind(view.game.seats))
        return Plan(mover_view(view), weights, context.rng if context else Random(0)).best_move()
