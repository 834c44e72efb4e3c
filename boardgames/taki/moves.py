"""Taki's moves, and their notation."""

import re
from functools import cache
from typing import Literal, get_args

import attrs

from boardgames.core.errors import NotationError
from boardgames.core.messages import quote
from boardgames.core.protocol import normalize
from boardgames.taki.cards import CARDS, COLOR_NAMES, COLORS, Card, read_card

Action = Literal["play", "draw", "pass", "close", "leave"]

SIDES = ("left", "right")
_CHOICES = {"color": COLORS, "super": COLORS, "wild": SIDES}
_COLOR_BY_NAME = {name: color for color, name in COLOR_NAMES.items()}
_PLAY = re.compile(r"(color|super|wild):?([a-z]+)(!?)|([^:!]+)(!?)")


def _check_action(move: object, field: object, action: object) -> None:
    if action not in get_args(Action):
        raise NotationError(f"{quote(action)} is not an action; state.parse_move reads notation")


@attrs.frozen(repr=False)
class TakiMove:
    """Playing a card, or one of `draw`, `pass`, `close` and `leave`.

    Attributes:
        action: `"play"`, or the name of one of the other four moves.
        card: The card that is played, if any.
        choice: The color or side that goes with the card, if any.
        call: Whether the player calls "last card".
    """

    action: Action = attrs.field(validator=_check_action)
    card: Card | None = attrs.field(default=None, converter=attrs.converters.optional(read_card))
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
_BY_NAME: dict[str, TakiMove] = {move.action: move for move in (DRAW, PASS, CLOSE, LEAVE)}


@cache
def play(card: Card, choice: str | None, call: bool) -> TakiMove:
    """Sharing equal moves lets `apply` recognize most of them by identity."""
    return TakiMove("play", card, choice, call)


def read_move(notation: str) -> TakiMove:
    text = normalize(notation)
    if text in _BY_NAME:
        return _BY_NAME[text]
    if match := _PLAY.fullmatch(text):
        name, choice = match[1] or match[4], _COLOR_BY_NAME.get(match[2], match[2])
        if name in CARDS and (choice is None or choice in _CHOICES[name]):
            return play(CARDS[name], choice, text.endswith("!"))
    raise NotationError(
        f"cannot read {quote(notation)} as a Taki move, such as r5, gstop, color:b, r5! or draw"
    )
