"""Taki for the page."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import attrs

from boardgames.core.protocol import View, seat_names
from boardgames.frontends import Scene, Step
from boardgames.taki import Card, Taki, TakiMove, TakiView
from boardgames.taki.deck import Deck
from boardgames.taki.guide import illustrated_rules
from boardgames.taki.news import motion, new_cards, news, round_result
from boardgames.taki.standard_cards import WILD, wild_receiver
from boardgames.taki.text import as_addressed, card_help, heading, narrate, situation, standing

# Of several samples, since in one, two hands of a single card may be the same by chance.
_SEEDS = range(4)


@lru_cache(maxsize=4096)
def _card(deck: Deck, card: Card) -> dict[str, Any]:
    """`choices` is `"color"`, `"seat"`, or the label of each word."""
    kind = deck.kind_of[card]
    words: Any = kind.choices
    if not isinstance(words, str):
        words = {word: words[word] if isinstance(words, Mapping) else word for word in words}
    looks = {"sign": kind.sign, "words": deck.in_words(card), "help": card_help(kind)}
    return {"name": card, "color": card.color, "face": card.face, "choices": words, **looks}


def _held_card(view: TakiView, card: Card, names: Sequence[str]) -> dict[str, Any]:
    facts = _card(deck := view.game._declared_deck, card)
    if deck.kind_of[card] is WILD:
        receivers = {side: wild_receiver(view, view.player, side) for side in WILD.choices}
        words = {side: f"give my cards to {names[to]}" for side, to in receivers.items()}
        return facts | {"choices": words}
    return facts


def _cards_without_a_real_choice(view: View[Any]) -> list[Card]:
    """Those whose choices all lead to the same, such as a Color as the last card."""
    plays: dict[Card, list[TakiMove]] = {}
    for move in view.legal_moves():
        if move.choice and not move.call:
            plays.setdefault(move.card, []).append(move)

    def is_one_result(moves: Sequence[TakiMove], seed: int) -> bool:
        results = map(view.sample(Random(seed)).apply_unchecked, moves)
        first, *others = (after.outcome() or after.without_history() for after in results)
        return all(other == first for other in others)

    return [
        card for card, moves in plays.items() if all(is_one_result(moves, seed) for seed in _SEEDS)
    ]


def _standings(view: TakiView) -> list[str]:
    """Points say nothing in a game of one round."""
    has_no_totals = view.game.scoring == "points" and view.game.rounds == 1
    seats = range(view.game.seats)
    return [
        "" if has_no_totals and seat not in view.out else standing(view, seat) for seat in seats
    ]


class TakiScene(Scene):
    script = Path(__file__).with_suffix(".js")
    bots: ClassVar[Mapping[str, str]] = {
        "planner": "Strong",
        "heuristic": "Casual",
        "random": "Random",
    }
    default_bot = adviser = "planner"

    def draw(
        self,
        view: TakiView,
        last_move: TakiMove | None,
        names: Sequence[str] = (),
        recent: Sequence[Step] = (),
        variant_view: View[Any] | None = None,
    ) -> dict[str, Any]:
        """`cards` describes those that `news`, `result` and `beneath` give by name."""
        deck, names = view.game._declared_deck, names or seat_names(view.game)
        lines, result, fresh = news(recent, names), round_result(recent), new_cards(recent)
        counted = chain(result["lastCard"], *result["hands"]) if result else ()
        beneath = view.discards[-2:-1]
        named = chain(counted, beneath, *(line.cards for line in lines))
        return {
            "heading": heading(view, view.pile_size),
            "round": view.round,
            "rounds": view.game.rounds if view.game.scoring == "points" else None,
            "situation": situation(view, as_addressed(names, view.seat)),
            "hand": [
                _held_card(view, card, names)
                | {"isNew": view.hand[index:].count(card) <= fresh[card]}
                for index, card in enumerate(view.hand)
            ],
            "top": _card(deck, view.top),
            "beneath": beneath,
            "color": view.color,
            "direction": view.direction,
            "next": next(iter(view.others()), None),
            "debt": view.debt,
            "pile": view.pile_size,
            "answering": view.attacker is not None,
            "counts": view.counts,
            "standings": _standings(view),
            "noRealChoice": _cards_without_a_real_choice(variant_view or view),
            "news": list(map(attrs.asdict, lines)),
            "motions": list(map(motion, recent)),
            "result": result,
            "cards": {card: _card(deck, card) for card in named},
        }

    def describe_move(self, move: TakiMove) -> dict[str, Any]:
        return {"action": move.action, "card": move.card, "choice": move.choice, "call": move.call}

    def narrate(self, view: TakiView, names: Sequence[str], before: TakiView | None = None) -> str:
        return " ".join(narrate(view, names, before))

    def starts_new_round(self, before: TakiView, after: TakiView) -> bool:
        return after.round != before.round

    def illustrated_rules(self, game: Taki) -> tuple[str, Mapping[str, str]]:
        return illustrated_rules(game)
