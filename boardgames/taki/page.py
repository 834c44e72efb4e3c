"""Taki for the page."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from boardgames.frontends import Scene
from boardgames.taki import Card, TakiMove, TakiView
from boardgames.taki.cards import card_in_words
from boardgames.taki.text import heading, narrate, situation, standing


def _card(card: Card) -> dict[str, Any]:
    return {"name": card, "color": card.color, "face": card.face, "words": card_in_words(card)}


class TakiScene(Scene):
    script = Path(__file__).with_suffix(".js")
    bots: ClassVar[Mapping[str, str]] = {
        "planner": "Strong",
        "heuristic": "Casual",
        "random": "Random",
    }
    default_bot = adviser = "planner"

    def draw(self, view: TakiView, last_move: TakiMove | None) -> dict[str, Any]:
        return {
            "heading": heading(view, view.pile_size),
            "situation": situation(view),
            "hand": list(map(_card, view.hand)),
            "top": _card(view.top),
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

    def narrate(self, view: TakiView, names: Sequence[str]) -> str:
        return " ".join(narrate(view, names))
