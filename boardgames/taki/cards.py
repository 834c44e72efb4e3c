"""Taki's cards and decks."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from boardgames.core.errors import NotationError
from boardgames.core.messages import quote
from boardgames.core.protocol import normalize

COLORS = ("r", "y", "g", "b")
COLOR_NAMES = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
NUMBERS = ("1", "3", "4", "5", "6", "7", "8", "9")
COLORED_ACTIONS = ("+2", "stop", "dir", "+", "taki")
COLORLESS = ("color", "super", "king", "wild", "+3", "breaker")
FACE_NAMES = {number: number for number in NUMBERS} | {
    "+2": "+2",
    "stop": "Stop",
    "dir": "Change Direction",
    "+": "Plus",
    "taki": "Taki",
    "color": "Color",
    "super": "Super Taki",
    "king": "King",
    "wild": "Wild",
    "+3": "+3",
    "breaker": "Breaker",
}


class Card(str):
    """A card. It is a string, its name: `r5`, `gstop`, `king`."""

    @cached_property
    def color(self) -> str | None:
        """One of `r y g b`, or `None` for a colorless card."""
        return None if self in COLORLESS else self[0]

    @cached_property
    def face(self) -> str:
        """The name without the color: `5`, `stop`, `king`."""
        return str(self) if self in COLORLESS else self[1:]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return read_card, (str(self),)


_COLORED = [Card(color + face) for color in COLORS for face in NUMBERS + COLORED_ACTIONS]
CARDS: dict[str, Card] = {card: card for card in [*_COLORED, *map(Card, COLORLESS)]}
_RANK = {card: rank for rank, card in enumerate(CARDS)}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sorted by color, then by face. Hands are kept so, and tell nothing of when a card came."""
    return tuple(sorted(cards, key=_RANK.__getitem__))


def _deck(colorless: dict[str, int]) -> tuple[Card, ...]:
    extra = [CARDS[name] for name, copies in colorless.items() for _ in range(copies)]
    return in_order(_COLORED * 2 + extra)


DECKS = {
    "house": _deck({"color": 2, "super": 2, "king": 2, "wild": 2}),
    "shafir112": _deck({"color": 4, "super": 2, "king": 2}),
    "shafir116": _deck({"color": 4, "super": 2, "king": 2, "+3": 2, "breaker": 2}),
}


def read_card(name: object) -> Card:
    card = CARDS.get(normalize(name)) if isinstance(name, str) else None
    if card is None:
        raise NotationError(f"cannot read {quote(name)} as a card, such as r5, gstop or king")
    return card


def card_in_words(card: Card) -> str:
    """`red 5`, `green Stop`, `King`."""
    face = FACE_NAMES[card.face]
    return f"{COLOR_NAMES[card.color]} {face}" if card.color else face
