"""Taki as numbers, for training."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import count, permutations
from math import tanh
from struct import Struct
from typing import Any

from boardgames.core.encoding import Encoding, MoveImage
from boardgames.options.building import starts_as_declared
from boardgames.taki.cards import COLORS, Card, card_of
from boardgames.taki.game import Taki
from boardgames.taki.moves import TakiMove, play
from boardgames.taki.recent import RECENT_MOVES, RecentMove, by_seat
from boardgames.taki.standard_cards import STANDARD_CARDS
from boardgames.taki.state import TakiView

_PHASES = ("turn", "plus", "king", "run", "answer")
_TABLE_FACTS, _SEAT_FACTS = 5, 6
_RECENT_KEPT = 1024

# Where in the observation each value has its number.
Places = dict[Any, int]


class TakiEncoding(Encoding):
    """Each part has a table of places, so that only the numbers that are not zero are set."""

    def __init__(self, game: Taki, layout: int = 1) -> None:
        super().__init__(game, layout)
        deck = game._declared_deck
        cards = deck.cards.values()
        self.moves = list(deck.all_moves())
        facts = range(_TABLE_FACTS + _SEAT_FACTS * game.seats)
        usual = cards, cards, COLORS, deck.kinds, _PHASES, COLORS, facts
        recent, recent_seats = (cards, COLORS, COLORS, deck.kinds), game.seats * (layout > 1)
        self._parts = _in_a_row([*usual, *recent * recent_seats])
        hand, discards, *self._one_hots, fact_places = self._parts[: len(usual)]
        self._in_hand, self._in_discards = (
            {card: (places[card], 1 / max(deck.copies[card.face], 4)) for card in cards}
            for places in (hand, discards)
        )
        self._first_fact = fact_places[0]
        self.shape = (sum(map(len, self._parts)),)
        # Packing is twice as fast as assigning a list to an array.
        zeros = bytes(4 * sum(map(len, recent)))
        self._pack = Struct(f"{sum(map(len, usual))}f" + f"{len(zeros)}s" * recent_seats).pack_into
        # A move changes only its own seat's part.
        packed = partial(_packed_recent, zeros, _in_a_row(recent))
        self._packed = lru_cache(_RECENT_KEPT)(packed)

    def fill(self, views: list[TakiView], observations: Any) -> None:
        for row, view in enumerate(views):
            numbers: list[Any] = [0.0] * self._first_fact
            for shares, cards in (self._in_hand, view.hand), (self._in_discards, view.discards):
                for place, share in map(shares.__getitem__, cards):
                    numbers[place] += share
            colors, faces, phases, run_colors = self._one_hots
            if view.color:
                numbers[colors[view.color]] = 1.0
            if view.face in faces:
                numbers[faces[view.face]] = 1.0
            if view.phase != "over":
                numbers[phases[view.phase]] = 1.0
            if view.run:
                numbers[run_colors[view.run.color]] = 1.0
            numbers += _facts(view)
            if self.layout > 1:
                recent = by_seat(view)
                numbers += map(self._packed, recent[view.seat :] + recent[: view.seat])
            self._pack(observations, row * observations.strides[0], *numbers)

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


def _in_a_row(parts: Iterable[Iterable[Any]]) -> list[Places]:
    places = count()
    return [{value: next(places) for value in part} for part in parts]


def _facts(view: TakiView) -> list[float]:
    game, in_run = view.game, view.run.seats if view.run else ()
    cards, points, seats = len(game.deck), view.points(), game.seats
    facts = [view.direction == 1, view.uncalled, min(view.debt / 16, 1)]
    facts += view.pile_size / cards, view.round / game.rounds
    for distance in range(seats):
        seat = ((view.seat or 0) + distance) % seats
        facts += (
            1.0 if seat == view.player else 0.0,
            1.0 if seat == view.attacker else 0.0,
            1.0 if seat in in_run else 0.0,
            view.counts[seat] / cards,
            view.deals[seat] / game.hand_size,
            (1 + tanh(points[seat] / 300)) / 2,
        )
    return facts


def _packed_recent(zeros: bytes, parts: list[Places], recent: tuple[RecentMove, ...]) -> bytes:
    cards, chosen, colors, faces = parts
    numbers, weight = array("f", zeros), 1 - len(recent) / RECENT_MOVES
    for card, color, face in recent:
        weight += 1 / RECENT_MOVES
        if card:
            numbers[cards[card]] = weight
            if color in chosen:
                numbers[chosen[color]] = weight
        elif color:
            numbers[colors[color]] = weight
        if face in faces:
            numbers[faces[face]] = weight
    return numbers.tobytes()


def _recolored(value: Any, colors: Mapping[str, str]) -> Any:
    """A move, a card or a color under another order of the colors. All else stays."""
    if isinstance(value, TakiMove) and value.card:
        return play(_recolored(value.card, colors), _recolored(value.choice, colors), value.call)
    if isinstance(value, Card) and value.color:
        return card_of(colors[value.color], value.face)
    return colors.get(value, value)
