"""Taki as numbers, for training."""

from array import array
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from itertools import permutations
from math import tanh
from struct import Struct
from typing import Any

import numpy as np

from boardgames.core.encoding import Encoding, MoveImage
from boardgames.options.building import starts_as_declared
from boardgames.taki.cards import COLORS, Card, card_of
from boardgames.taki.deck import numbered
from boardgames.taki.game import Taki
from boardgames.taki.moves import TakiMove, play
from boardgames.taki.recent import RECENT_MOVES, by_seat
from boardgames.taki.standard_cards import STANDARD_CARDS
from boardgames.taki.state import TakiView

_PHASES = ("turn", "plus", "king", "run", "answer")
_TABLE_FACTS, _SEAT_FACTS = 5, 6
_COUNT = np.dtype("H")


class TakiEncoding(Encoding):
    """Most of an observation is whole numbers over fixed scales, so a batch takes one division."""

    def __init__(self, game: Taki, layout: int = 1) -> None:
        super().__init__(game, layout)
        deck = game._declared_deck
        cards, facts = deck.cards.values(), range(_TABLE_FACTS + _SEAT_FACTS * game.seats)
        self.moves = list(deck.all_moves())
        usual = cards, cards, COLORS, deck.kinds, _PHASES, COLORS, facts
        self._parts = numbered([*usual, *deck.sightings * game.seats * (layout > 1)])
        self.shape = (sum(map(len, self._parts)),)
        self._zeros = bytes(_COUNT.itemsize * sum(map(len, usual)))
        self._last_discards: tuple[tuple[Card, ...], bytes] = (), self._zeros
        self._scales = np.full((1, *self.shape), RECENT_MOVES, np.float32)
        self._scales[0, : sum(map(len, usual))] = 1
        self._scales[0, : 2 * len(cards)] = [max(deck.copies[card.face], 4) for card in cards] * 2
        self._first_fact, self._pack_facts = self._parts[6][0], Struct(f"{len(facts)}f").pack_into

    def fill(self, views: list[TakiView], observations: Any) -> None:
        counts = b"".join(map(self._counts, views))
        # A division that also converts the numbers would be slower than these two steps.
        observations[...] = np.ndarray(observations.shape, _COUNT, counts)
        observations /= self._scales
        row_bytes, number_bytes = observations.strides
        for row, view in enumerate(views):
            first = row * row_bytes + self._first_fact * number_bytes
            self._pack_facts(observations, first, *_facts(view))

    def _counts(self, view: TakiView) -> bytes:
        numbers = self._with_discards(view.discards)
        hand, _, colors, faces, phases, run_colors = self._parts[:6]
        for card in view.hand:
            numbers[hand[card]] += 1
        if view.color:
            numbers[colors[view.color]] = 1
        if view.face in faces:
            numbers[faces[view.face]] = 1
        if view.phase != "over":
            numbers[phases[view.phase]] = 1
        if view.run:
            numbers[run_colors[view.run.color]] = 1
        if self.layout == 1:
            return numbers.tobytes()
        recent = by_seat(view)
        return b"".join((numbers, *recent[view.seat :], *recent[: view.seat]))

    def _with_discards(self, discards: tuple[Card, ...]) -> "array[int]":
        """Within one game, only the cards that came since the last view need counting."""
        known, counts = self._last_discards
        if discards[: len(known)] != known:
            known, counts = (), self._zeros
        numbers, places = array("H", counts), self._parts[1]
        for card in discards[len(known) :]:
            numbers[places[card]] += 1
        self._last_discards = discards, numbers.tobytes()
        return numbers

    def symmetries(self) -> Iterator[tuple[list[int], MoveImage]]:
        """The orders of the colors. A declared card might single one out."""
        is_standard = all(
            kind in STANDARD_CARDS for kind in self.game._declared_deck.kinds.values()
        )
        if not (is_standard and starts_as_declared(self.game, "encoding")):
            return
        for order in permutations(COLORS):
            colors = dict(zip(COLORS, order, strict=True))
            places = [part[_recolored(value, colors)] for part in self._parts for value in part]
            yield places, partial(_recolored, colors=colors)


def _facts(view: TakiView) -> list[float]:
    game, in_run = view.game, view.run.seats if view.run else ()
    cards, counts, player, attacker = len(game.deck), view.counts, view.player, view.attacker
    facts = [view.direction == 1, view.uncalled, min(view.debt / 16, 1)]
    facts += view.pile_size / cards, view.round / game.rounds
    for seat, deal, points in _standings(view.seat, view.deals, game.hand_size, view.points()):
        facts += (
            seat == player,
            seat == attacker,
            seat in in_run,
            counts[seat] / cards,
            deal,
            points,
        )
    return facts


@lru_cache(maxsize=1024)
def _standings(
    observer: int, deals: tuple[int, ...], hand_size: int, points: tuple[int, ...]
) -> list[tuple[int, float, float]]:
    """What seldom changes of each seat, from the observer's on."""
    seats = (*range(observer, len(deals)), *range(observer))
    return [(seat, deals[seat] / hand_size, (1 + tanh(points[seat] / 300)) / 2) for seat in seats]


def _recolored(value: Any, colors: Mapping[str, str]) -> Any:
    """A move, a card or a color under another order of the colors. All else stays."""
    if isinstance(value, TakiMove) and value.card:
        return play(_recolored(value.card, colors), _recolored(value.choice, colors), value.call)
    if isinstance(value, Card) and value.color:
        return card_of(colors[value.color], value.face)
    return colors.get(value, value)
