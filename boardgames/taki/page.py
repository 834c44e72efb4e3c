"""Taki for the page."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from boardgames.frontends import Scene
from boardgames.taki import Card, TakiMove, TakiView
from boardgames.taki.deck import Deck
from boardgames.taki.text import card_help, heading, narrate, situation, standing


def _card(deck: Deck, card: Card) -> dict[str, Any]:
    """`choices` is `"color"`, `"seat"`, or the label of each word."""
    kind = deck.kind_of[card]
    words: Any = kind.choices
    if not isinstance(words, str):
        words = {word: words[word] if isinstance(words, Mapping) else word for word in words}
    looks = {"sign": kind.sign, "words": deck.in_words(card), "help": card_help(kind)}
    return {"name": card, "color": card.color, "face": card.face, "choices": words, **looks}


class TakiScene(Scene):
    script = Path(__file__).with_suffix(".js")
    bots: ClassVar[Mapping[str, str]] = {
        "planner": "Strong",
        "heuristic": "Casual",
        "random": "Random",
    }
    default_bot = adviser = "planner"

    def draw(self, view: TakiView, last_move: TakiMove | None) -> dict[str, Any]:
        deck = view.game._declared_deck
        return {
            "heading": heading(view, view.pile_size),
            "situation": situation(view),
            "hand": [_card(deck, card) for card in view.hand],
            "top": _card(deck, view.top),
            "color": view.color,
            "direction": view.direction,
            "debt": view.debt,
            "pile": view.pile_size,
            "answering": view.attacker is not None,
            "counts": view.counts,
            "standings": [standing(view, seat) for seat in range(view.game.seats)],
        }

    def describe_move(self, move: TakiMove) -> dict[str, Any]:
        return {"action": move.action, "card": move.card, "choice": move.choice, "call": move.call}

    def narrate(self, view: TakiView, names: Sequence[str], before: TakiView | None = None) -> str:
        return " ".join(narrate(view, names, before))
