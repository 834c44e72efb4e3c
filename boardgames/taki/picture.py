"""One seat's view of a Taki table as SVG."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any

from boardgames.core.messages import counted
from boardgames.core.outcome import Outcome
from boardgames.render.svg import INK, MUTED, box, canvas, label, seat_caption, shape
from boardgames.taki.cards import COLOR_NAMES, Card
from boardgames.taki.deck import Deck
from boardgames.taki.moves import TakiMove
from boardgames.taki.state import TakiView
from boardgames.taki.text import heading, situation, standing

_WIDTH, _MARGIN = 640, 24
_CARD_WIDTH, _CARD_HEIGHT, _CARDS_IN_A_ROW = 54, 80, 10
_SEATS_IN_A_ROW = 3
_INKS = {"r": "#d0312d", "y": "#f2b705", "g": "#2b8a3e", "b": "#1864ab", None: "#3b2f4a"}


def draw(
    view: TakiView, last_move: TakiMove | None, names: Sequence[str], variant_view: Any = None
) -> str:
    ruled = variant_view or view
    outcome, deck = ruled.outcome(), view.game._declared_deck
    parts = [label(heading(view, view.pile_size), _MARGIN, 22, 13, "start", fill=MUTED)]
    others = [seat for seat in range(view.game.seats) if seat != view.seat]
    y = 52
    for index, seat in enumerate(others):
        row, column = divmod(index, _SEATS_IN_A_ROW)
        x, y = _MARGIN + column * 202, 52 + row * 74
        parts.append(_caption(view, outcome, seat, names, x, y))
        parts += [_back(x + 9 * n, y + 30, 18, 26) for n in range(min(view.counts[seat], 18))]
    y += 74
    parts += _middle(view, names, y)
    y += 156
    if view.seat is not None:
        parts.append(_caption(view, outcome, view.seat, names, _MARGIN, y))
        playable = {move.card for move in ruled.legal_moves()}
        for index, card in enumerate(view.hand):
            row, column = divmod(index, _CARDS_IN_A_ROW)
            top = y + 46 + row * 98 - 10 * (card in playable)
            parts.append(draw_card(deck, card, _MARGIN + column * 59.7, top))
        y += 44 + 98 * -(-len(view.hand) // _CARDS_IN_A_ROW)
    return canvas(_WIDTH, y, f"Taki, top card {view.top}", parts)


def _caption(
    view: TakiView, outcome: Outcome | None, seat: int, names: Sequence[str], x: float, y: float
) -> str:
    facts = f"{counted(view.counts[seat], 'card')} · {standing(view, seat)}"
    if outcome and seat in outcome.winners:
        facts += " · wins"
    return seat_caption(names[seat], facts, x, y, seat == view.player and not outcome)


def _middle(view: TakiView, names: Sequence[str], y: float) -> Iterator[str]:
    yield box(_MARGIN, y, _WIDTH - 2 * _MARGIN, 132, 16, fill="#dfe9dc")
    for depth in range(min(view.pile_size, 3)):
        yield _back(60 + 3 * depth, y + 29 - 3 * depth, _CARD_WIDTH, _CARD_HEIGHT)
    top = draw_card(view.game._declared_deck, view.top, 0, 0)
    yield shape("g", top, transform=f"translate(150 {y + 14}) scale(1.3)")
    lines = wrap(situation(view, names) or "The game is over.", 42)
    for row, line in enumerate(lines):
        yield label(line, 250, y + 76 + 20 * row - 10 * len(lines), 15, "start")


def _back(x: float, y: float, width: float, height: float) -> str:
    return box(x, y, width, height, width / 7, fill="#56497a", stroke="white", stroke_width=1.5)


def draw_card(deck: Deck, card: Card, x: float, y: float) -> str:
    """The color is also written on the card, for those who cannot see it."""
    words = deck.kind_of[card].sign.split() or [""]
    longest = max(map(len, words))
    size = 30 if longest < 3 and len(words) == 1 else min(13, 68 / max(longest, 1))
    ink = INK if card.color == "y" else "white"
    middle = x + _CARD_WIDTH / 2
    parts = [box(x, y, _CARD_WIDTH, _CARD_HEIGHT, 7, fill=_INKS[card.color], stroke="white")]
    for row, word in enumerate(words):
        height = y + 36 + 15 * (row - (len(words) - 1) / 2)
        parts.append(label(word, middle, height, size, fill=ink, font_weight="bold"))
    if card.color:
        parts.append(label(COLOR_NAMES[card.color], middle, y + 68, 11, fill=ink))
    else:
        for index, color in enumerate(COLOR_NAMES):
            parts.append(box(x + 7 + 10.5 * index, y + 63, 8.5, 8.5, 2, fill=_INKS[color]))
    return "".join(parts)
