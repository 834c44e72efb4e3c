"""Rules of thumb for Taki."""

from collections import Counter
from random import Random
from typing import Any, ClassVar

import attrs

from boardgames.core.configurable import Configurable
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.core.player import Context
from boardgames.core.protocol import View, without_secrets
from boardgames.core.seating import base_view, unseated
from boardgames.players.common import moves_to_choose_from
from boardgames.taki.cards import Card
from boardgames.taki.moves import TakiMove
from boardgames.taki.standard_cards import STANDARD_CARDS
from boardgames.taki.state import TakiState, TakiView

_NEAR_WINNER = 2
_ATTACKS = ("+2", "stop", "+3")
# In a run only the last card acts, so the better a card is to end on, the longer it is held.
_GOOD_TO_END_ON = {"taki": -1, "+": 1, "stop": 2, "+2": 3}


def mover_view(view: View[Any]) -> Any:
    """The mover's view of Taki or of a variant of it, with seats numbered as Taki has them."""
    moves_to_choose_from(view)
    if not isinstance(base_view(view), TakiState | TakiView):
        raise OptionError(f"this player needs Taki or a variant of it, not {quote(view.game)}")
    return unseated(without_secrets(view))


def ranked_moves(ruled: Any) -> list[Any]:
    """The moves, best first, without those that forget the last-card call.

    Nothing is known of what a move that a rule adds is good for, so it is only a last resort.
    """
    view, offered = base_view(ruled), ruled.legal_moves()
    if not (moves := [move for move in offered if isinstance(move, TakiMove)]):
        return list(offered)
    called = {(move.card, move.choice) for move in moves if move.call}
    sensible = [move for move in moves if move.call or (move.card, move.choice) not in called]
    if len(sensible) == 1:
        return sensible
    lengths = Counter(card.color for card in view.hand)
    return sorted(sensible, key=lambda move: -_priority(view, lengths, move))


def _priority(view: TakiView, lengths: Counter[str | None], move: TakiMove) -> float:
    card = move.card
    if card is None:
        return -6 if move.action == "close" else -8
    if view.phase == "answer":
        return 1
    if view.phase == "run":
        if card.color is None:
            return -5 if len(view.hand) <= 2 else -7
        return -_GOOD_TO_END_ON.get(card.face, 0)
    threatened = view.counts[view.others()[0]] <= _NEAR_WINNER
    if view.game._declared_deck.kind_of[card] not in STANDARD_CARDS:
        return _priority_by_trial(view, lengths, move, threatened)
    attack = 3 * (threatened and card.face in _ATTACKS)
    if card.color is not None:
        return attack + _priority_of_colored(view, lengths[card.color] - 1, card)
    if card == "wild":
        giver = view.others()[-1 if (move.choice == "left") == (view.direction > 0) else 0]
        return max(-7, 2 * (len(view.hand) - view.counts[giver]) - 7)
    length = lengths[move.choice or view.color]
    if card == "super":
        return 4 if length >= len(view.hand) - 2 else 0.8 * length - 3
    saved = {"color": 0.1 * length - 3, "king": -4, "+3": 0, "breaker": -7.5}
    return attack + saved[card]


def _priority_by_trial(
    view: TakiView, lengths: Counter[str | None], move: TakiMove, threatened: bool
) -> float:
    """A subclass's own card is tried on one sample, to see who ends up with more cards."""
    if len(view.hand) == 1:
        return 0
    state, seat, rival = view.sample(Random(0)), view.player, view.others()[0]
    if move not in state.legal_moves():  # A rule added it.
        return -7
    after = state.apply_unchecked(move)
    if after.is_terminal() or after.round != view.round:
        return 10
    shed = len(view.hand) - 1 - len(after.hands[seat])
    hurts = after.debt > view.debt or len(after.hands[rival]) > view.counts[rival]
    length = lengths[after.color]
    saved = 0.3 * (length - 1) if move.card and move.card.color else 0.1 * length - 3
    return max(-7, 2 * shed + saved + 3 * (threatened and hurts))


def _priority_of_colored(view: TakiView, followers: int, card: Card) -> float:
    """Staying in a long color keeps the hand playable, unless a Taki could shed that color."""
    if card.face == "taki":
        return 1.5 * followers
    if card.face == "+":
        return 2 + 0.3 * followers if followers else -2
    if card.face == "stop" and view.game.seats == 2 and followers:
        return 2
    return 0.3 * followers - (f"{card.color}taki" in view.hand)


@attrs.frozen
class HeuristicPlayer(Configurable):
    """Plays long colors, builds runs, saves colorless cards and attacks a near winner."""

    name: ClassVar[str] = "heuristic"

    def choose(self, view: View[TakiMove], context: Context | None = None) -> TakiMove:
        """The same move whenever the view is the same."""
        move: TakiMove = ranked_moves(mover_view(view))[0]
        return move
