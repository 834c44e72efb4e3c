"""What must hold at every Taki table, beyond the shared laws."""

from collections import Counter
from itertools import chain, islice
from random import Random

import attrs

from boardgames.core.chance import next_seed, shuffled
from boardgames.taki.state import TakiState


def cards_are_conserved(state: TakiState) -> None:
    """The hands, the pile and the discards together are exactly the deck."""
    found, deck = Counter(chain(*state.hands, state.pile, state.discards)), Counter(state.game.deck)
    faults = {"lost": deck - found, "there too often": found - deck}
    assert found == deck, "; ".join(
        f"cards that are {fault}: {' '.join(cards.elements())}"
        for fault, cards in faults.items()
        if cards
    )


def exchange(state: TakiState, seat: int | None, rng: Random) -> TakiState:
    """The state with the other seats' cards and the pile dealt anew, and with another seed."""
    in_order = state.game._declared_deck.in_order
    others = [hand for holder, hand in enumerate(state.hands) if holder != seat]
    unseen = iter(shuffled(chain(*others, state.pile), rng))
    hands = tuple(
        hand if holder == seat else in_order(islice(unseen, len(hand)))
        for holder, hand in enumerate(state.hands)
    )
    return attrs.evolve(state, hands=hands, pile=tuple(unseen), seed=next_seed(rng))


LAWS = (cards_are_conserved,)
