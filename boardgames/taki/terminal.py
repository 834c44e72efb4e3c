"""Taki in the terminal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from boardgames.core.variant import unwrapped
from boardgames.frontends import Screen
from boardgames.render.console import plain, table
from boardgames.taki import Card, TakiMove, TakiView
from boardgames.taki.cards import COLOR_NAMES
from boardgames.taki.text import (
    as_addressed,
    card_help,
    heading,
    narrate,
    new_cards,
    sample_move,
    situation,
    standing,
)

_STYLES = {"r": "bold red", "y": "bold yellow", "g": "bold green", "b": "bold bright_blue"}
_NOTATION = """\
r5  g+2  ystop  bdir  r+  rtaki   play a card: color (r y g b), then face
king  +3  breaker                 play a colorless card
color:g  super:g  wild:left       play a card that needs a choice
r5!                               play a card and call "last card"
draw  pass                        draw; pass after your King or to accept a +3
close  leave                      end your Taki run, or leave it open"""


def _styled(text: str, card: Card | None) -> Text:
    return Text(text, _STYLES.get(card.color or "", "bold magenta") if card else "bold")


def _cards(cards: Iterable[Card]) -> Text:
    return Text("  ").join(_styled(card, card) for card in cards)


def _with_colors(sentence: str) -> Text:
    text = plain(sentence)
    for color, name in COLOR_NAMES.items():
        text.highlight_regex(rf"\b{name}\b", _STYLES[color])
    return text


class TakiScreen(Screen):
    def notation(self) -> str:
        deck = unwrapped(self.game)._declared_deck
        own = (
            f"{sample_move(deck, kind)!s:33} {kind.title}. {card_help(kind)}".rstrip()
            for kind in new_cards(deck)
        )
        return "\n".join([_NOTATION, *own])

    def draw(self, view: TakiView, last_move: TakiMove | None) -> RenderableType:
        pyramid = view.game.scoring == "pyramid"
        prompt = situation(view, as_addressed(self.names, view.seat))
        rows = [
            (
                f"{'>' if seat == view.player and not view.is_terminal() else ' '} {name}",
                standing(view, seat) if seat in view.out else view.counts[seat],
                view.deals[seat] if pyramid else view.points()[seat],
            )
            for seat, name in enumerate(self.names)
        ]
        parts: list[RenderableType] = [
            Text(heading(view, view.pile_size), "dim"),
            table(["", "Cards", "Hand of" if pyramid else "Points"], rows, numbers=2),
            Text.assemble("Top card:  ", _cards([view.top]), "   ", _with_colors(prompt)),
        ]
        if view.hand:
            parts.append(Text.assemble("Your hand: ", _cards(view.hand)))
        return Group(*parts)

    def advice(self, view: TakiView, moves: Sequence[TakiMove]) -> RenderableType:
        quiet = [move for move in moves if not move.call] or moves
        advice = Text("Playable:  ").append(Text("  ").join(_styled(str(m), m.card) for m in quiet))
        if call := next((move for move in moves if move.call), None):
            advice.append(f'\nAdd ! to call "last card", as in {call}, or you will draw four.')
        return advice

    def narrate(self, before: Any, move: TakiMove, after: TakiView) -> list[RenderableType]:
        told = narrate(after, self.names, before) or [f"{self.names[before.player]} played {move}."]
        sentences = _with_colors(" ".join(told))
        if after.round != before.round:
            totals = (f"{n} {p}" for n, p in zip(self.names, after.points(), strict=True))
            return [sentences, plain(f"Points after round {before.round}: {', '.join(totals)}.")]
        gained = list((Counter(after.hand) - Counter(before.hand)).elements())
        if gained and move.card != "wild":
            sentences.append(Text.assemble(" You got ", _cards(gained), "."))
        return [sentences]
