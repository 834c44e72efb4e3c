"""Taki's moves."""

from functools import cache
from typing import Literal, get_args

import attrs

from boardgames.core.errors import NotationError
from boardgames.core.messages import quote
from boardgames.core.protocol import normalize
from boardgames.taki.cards import Card, card_of, cards_of
from boardgames.taki.standard_cards import STANDARD_CARDS

Action = Literal["play", "draw", "pass", "close", "leave"]

_STANDARD = {str(card): card for kind in STANDARD_CARDS for card in cards_of(kind)}


def read_card(name: object, known: dict[str, Card] = _STANDARD) -> Card:
    card = known.get(normalize(name)) if isinstance(name, str) else None
    if card is None:
        raise NotationError(f"cannot read {quote(name)} as a card, such as r5, gstop or king")
    return card


def _as_card(name: object) -> Card:
    """A card from any game's deck, or the name of a standard one."""
    if isinstance(name, Card) and name is card_of(name.color, name.face):
        return name
    return read_card(name)


def _check_action(move: object, field: object, action: object) -> None:
    if action not in get_args(Action):
        raise NotationError(f"{quote(action)} is not an action; state.parse_move reads notation")


@attrs.frozen(repr=False, cache_hash=True)
class TakiMove:
    """Playing a card, or one of `draw`, `pass`, `close` and `leave`.

    Attributes:
        action: `"play"`, or the name of one of the other four moves.
        card: The card that is played, if any.
        choice: The color, side or seat that goes with the card, if any, as text.
        call: Whether the player calls "last card".
    """

    action: Action = attrs.field(validator=_check_action)
    card: Card | None = attrs.field(default=None, converter=attrs.converters.optional(_as_card))
    choice: str | None = None
    call: bool = False

    def __str__(self) -> str:
        choice = f":{self.choice}" if self.choice else ""
        return f"{self.card or self.action}{choice}{'!' if self.call else ''}"

    def __repr__(self) -> str:
        parts = [self.action, self.card, self.choice, self.call]
        while not parts[-1]:
            parts.pop()
        return f"TakiMove({', '.join(map(repr, parts))})"


DRAW, PASS, CLOSE, LEAVE = TakiMove("draw"), TakiMove("pass"), TakiMove("close"), TakiMove("leave")


@cache
def play(card: Card, choice: str | None, call: bool) -> TakiMove:
    """Sharing equal moves lets `apply` recognize most of them by identity."""
    return TakiMove("play", card, choice, call)
