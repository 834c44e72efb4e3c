"""What must hold at every Taki table, beyond the shared laws."""

from collections import Counter
from itertools import chain, islice

import attrs

from boardgames.taki.state import TakiState


def cards_are_conserved(state: TakiState) -> None:
    """The hands, the pile and the discards together are exactly the deck."""
    found, deck = Counter(chain(*state.hands, state.pile, state.discards)), Counter(state.game.deck)
    assert found == deck, f"extra cards: {[*(found - deck)]}, missing cards: {[*(deck - found)]}"


def hidden_cards_stay_hidden(state: TakiState) -> None:
    """Moving the other seats' cards and the pile about, or changing the seed, changes no view."""
    in_order = state.game._declared_deck.in_order
    for seat in (state.player, None):
        others = [hand for holder, hand in enumerate(state.hands) if holder != seat]
        unseen = reversed([*chain(*others), *state.pile])
        hands = tuple(
            hand if holder == seat else in_order(islice(unseen, len(hand)))
            for holder, hand in enumerate(state.hands)
        )
        moved = attrs.evolve(state, hands=hands, pile=tuple(unseen), seed=state._seed + 1)
        assert moved.view(seat) == state.view(seat), f"view({seat}) changed"


LAWS = (cards_are_conserved, hidden_cards_stay_hidden)
