"""Deals and moves, written as briefly as the rules write them."""

import attrs

from boardgames.taki import Taki

EDITIONS = ("house", "shafir112", "shafir116")
# Hands for the seats that a test does not care about. Nothing in them matches the red 7.
BYSTANDERS = ("y8 y9 b8", "y8 y9 b9", "y6 b8 b9")


def deal(*hands, top="r7", draw="", seats=3, seed=0, **options):
    """An arranged start: `deal("r5 king", "g3")`. Bystanders take the remaining seats."""
    hands = [*hands, *BYSTANDERS][: max(seats, len(hands))]
    game = Taki(seats=len(hands), **options)
    return game.arrange([hand.split() for hand in hands], top, draw.split(), seed=seed)


def deal116(*hands, **options):
    """A deal from the one deck that has the +3 and the Breaker."""
    return deal(*hands, edition="shafir116", **options)


def deal_holding(card, *hands, **options):
    """A deal from a deck that has this card."""
    return (deal116 if card in ("+3", "breaker") else deal)(*hands, **options)


def with_pile_of(size, state):
    """The state as if the last seat had already drawn all but the top of the pile."""
    hoard = state.game._declared_deck.in_order(state.hands[-1] + state.pile[size:])
    return attrs.evolve(state, hands=(*state.hands[:-1], hoard), pile=state.pile[:size])


def after(state, moves):
    for move in moves.split():
        state = state.apply(move)
    return state


def legal(state):
    return {str(move) for move in state.legal_moves()}


def counts(state):
    return tuple(map(len, state.hands))


def holds(state, seat, cards):
    return sorted(state.hands[seat]) == sorted(cards.split())


def in_force(state):
    return state.color, state.face
