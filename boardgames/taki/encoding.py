"""Taki as numbers, for training."""

from collections import Counter
from collections.abc import Iterator
from math import tanh

from boardgames.core.encoding import one_hot
from boardgames.taki.cards import COLORS
from boardgames.taki.game import Taki
from boardgames.taki.state import TakiView

_PHASES = ("turn", "plus", "king", "run", "answer")


class TakiEncoding:
    def __init__(self, game: Taki) -> None:
        deck = game._declared_deck
        self._faces = list(deck.kinds)
        self._scales = {card: max(deck.copies[card.face], 4) for card in deck.cards.values()}
        self.moves = list(deck.all_moves())
        self.shape = (len(list(self.observe(game.start(0).view(0)))),)

    def observe(self, view: TakiView) -> Iterator[float]:
        game, run = view.game, view.run
        assert view.seat is not None
        for cards in (Counter(view.hand), Counter(view.discards)):
            yield from (cards[card] / scale for card, scale in self._scales.items())
        yield from one_hot(view.color, COLORS)
        yield from one_hot(view.face, self._faces)
        yield from one_hot(view.phase, _PHASES)
        yield from one_hot(run and run.color, COLORS)
        yield from (view.direction == 1, view.uncalled, min(view.debt / 16, 1))
        yield from (view.pile_size / len(game.deck), view.round / game.rounds)
        for distance in range(game.seats):
            seat = (view.seat + distance) % game.seats
            yield from (seat == view.player, seat == view.attacker, bool(run and seat in run.seats))
            yield from (view.counts[seat] / len(game.deck), view.deals[seat] / game.hand_size)
            yield (1 + tanh(view.points()[seat] / 300)) / 2
