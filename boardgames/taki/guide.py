"""Taki's rules for players, as they are under one game's options."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from boardgames.core.messages import counted
from boardgames.render.svg import canvas, label
from boardgames.taki import Card, CardType, Taki
from boardgames.taki.cards import card_of
from boardgames.taki.picture import draw_card
from boardgames.taki.standard_cards import STANDARD_CARDS
from boardgames.taki.text import card_help
from boardgames.taki.transitions import PENALTY_CARDS, WINNER_POINTS

_TEMPLATE = Path(__file__).with_suffix(".md")
_EFFECTS = {
    "+2": "The next player must draw two cards. If they play a +2 instead, the one after them must "
    "draw four, and so on.",
    "stop": "The next player misses a turn.",
    "dir": "Play goes the other way round.",
    "taki": "Starts a run of its color.",
    "color": "Choose the color that comes next.",
    "king": "Cancels a +2, and lets you play any card next.",
    "wild": "All hands are passed one seat along. You choose which way.",
    "+3": "Everyone else draws three cards.",
    "breaker": "Stops a +3, whose player then draws three. On your own turn, you draw three.",
}
_FREE_DRAW = "You may draw a card instead, and must if none fits."
_CALLING = (
    "When you have two cards left, press **Last card!** before you play one. If you forget, "
    f"you draw {PENALTY_CARDS} cards."
)
_PYRAMID = (
    "When your hand is empty, you get a new one that is a card smaller. Whoever first gets rid of "
    "a hand of one card wins."
)


def illustrated_rules(game: Taki) -> tuple[str, Mapping[str, str]]:
    deck = game._declared_deck
    kinds = [kind for kind in deck.kinds.values() if deck.copies[kind.face]]
    special = [(kind, effect) for kind in kinds if (effect := _effect(game, kind))]
    rows = (
        f"| ![{kind.title}](card-{number}) | **{kind.title}.** {effect} |"
        for number, (kind, effect) in enumerate(special)
    )
    text = _TEMPLATE.read_text(encoding="utf-8").format(
        hand_size=counted(game.hand_size, "card"),
        drawing=_FREE_DRAW
        if game.free_draw
        else "You must play if you can. If no card fits, draw one.",
        calling=_CALLING if game.last_card == "call" else "",
        cards="\n".join(["| Card | What it does |", "|---|---|", *rows]),
        winning=_winning(game),
    )
    pictures = {
        f"card-{number}": _row(game, [card_of("r" if kind.colored else None, kind.face)])
        for number, (kind, _) in enumerate(special)
    }
    matching = ["r7", "r4", "g7", "color", "b5"], ["Top card", "Fits", "Fits", "Fits", "No"]
    run = ["rtaki", "r1", "r8", "r4"], ["First", "then", "then", "last"]
    for name, (cards, captions) in {"matching": matching, "run": run}.items():
        if all(card in deck.cards for card in cards):
            pictures[name] = _row(game, [deck.cards[card] for card in cards], captions)
    return text, pictures


def _effect(game: Taki, kind: CardType) -> str:
    """Nothing for a plain number."""
    if kind not in STANDARD_CARDS:
        return card_help(kind)
    if kind.face == "+":
        which = "of the same color" if game.after_plus == "same-color" else "that fits"
        who = "everyone" if game.plus_three == "everyone" else "everyone else"
        three = f" If you play a 3 on it, {who} draws three cards." * (game.plus_three != "off")
        last = "If it would win as your last card, you must draw instead."
        return f"You go again, with a card {which}. With none, you draw.{three} {last}"
    if kind.face == "super":
        color = "a color that you choose" if game.super_taki == "choose" else "the color on top"
        return f"Starts a run of {color}."
    return _EFFECTS.get(kind.face, "")


def _winning(game: Taki) -> str:
    if game.scoring == "pyramid":
        return _PYRAMID
    low, high = min(game.card_points.values()), max(game.card_points.values())
    special = str(low) if low == high else f"from {low} to {high}"
    return (
        f"A round ends when somebody has no cards left. That player gets {WINNER_POINTS} points. "
        f"The others add up their cards: a number counts as it says, "
        f"and a special card counts {special}.\n\n"
        f"**Low is good.** After {counted(game.rounds, 'round')}, the lowest total wins."
    )


def _row(game: Taki, cards: Sequence[Card], captions: Sequence[str] = ()) -> str:
    deck = game._declared_deck
    parts = [draw_card(deck, card, 5 + 64 * place, 5) for place, card in enumerate(cards)]
    parts += [label(words, 32 + 64 * place, 98, 14) for place, words in enumerate(captions)]
    return canvas(64 * len(cards), 112 if captions else 90, "", parts)
