"""A card, and the declaration of a type of card."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Literal, get_args

import attrs

from boardgames.core.errors import OptionError
from boardgames.core.messages import quote

if TYPE_CHECKING:
    from boardgames.taki.game import Taki
    from boardgames.taki.state import TakiState, TakiView

COLORS = ("r", "y", "g", "b")
COLOR_NAMES = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
OTHER_MOVES = ("draw", "pass", "close", "leave")
_WORD = re.compile(r"[a-z0-9+*=_-]{1,12}")

Then = Literal["next", "skip", "again", "plus", "king", "run", "answer"]


class Card(str):
    """A card. It is a string, its name: `r5`, `gstop`, `king`."""

    # `card_of` sets both. These serve a standard card that is made from its name alone.
    @cached_property
    def color(self) -> str | None:
        """One of `r y g b`, or `None` for a colorless card."""
        return self[0] if self[:1] in COLORS and self != "breaker" else None

    @cached_property
    def face(self) -> str:
        """The name without the color: `5`, `stop`, `king`."""
        return self[1:] if self.color else str(self)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return _card_named, (str(self), self.color)


@cache
def card_of(color: str | None, face: str) -> Card:
    card = Card((color or "") + face)
    vars(card).update(color=color, face=face)
    return card


def _card_named(name: str, color: str | None) -> Card:
    return card_of(color, name.removeprefix(color or ""))


@attrs.frozen(eq=False)
class CardType:
    """All that a game needs to know of one type of card. A subclass of `Taki` lists its `cards`.

    Attributes:
        face: Its name in moves, such as `"+4"`: up to 12 small letters, digits or `+ - * = _`.
        colored: Whether it comes in the four colors, as `r+4` and so on.
        copies: How many the deck has, of each color if it has one. Or a function of the game.
        points: What it costs when it is left in a hand. Or a function of the game.
        on_debt: Whether it may be played on a debt, whatever its color.
        in_run: Whether a colorless card may be played inside a run, which it then closes.
        answers: Whether it answers a +3, as a Breaker does.
        fits: A function of the mover's view and the card that replaces the test of whether it
            may be played. `view.matches(card)` is the usual test.
        choices: What its player chooses: a `"color"`, another `"seat"`, or one of a list of words.
            A mapping gives each word a meaning, such as `"pass the hands up"`. A card with a
            choice closes a run.
        effect: What it does: a function of the state and the choice that returns an edited state.
            The card is on the discards by then, and the turn has not yet passed. The function's
            docstring goes on the rules page.
        then: What follows, unless the effect gave the turn away: the `"next"` seat's turn; the one
            after it (`"skip"`); the same seat's `"again"`; or what follows a `"plus"`, a `"king"`,
            a Taki (`"run"`) or a +3 (`"answer"`).
        keeps_color: Whether a colorless card leaves the color and face in force. Otherwise it
            clears them, or puts the chosen color in force.
        call: Whether playing it from a hand of two needs the last-card call. Turn it off if the
            effect changes its player's hand.
        finishes: Whether it can end a hand. Otherwise it acts as the last card too.
        title: Its name in sentences. The default is the face, capitalized.
        sign: What is printed on it. The default is the face in capitals.
    """

    face: str
    colored: bool = attrs.field(default=False, kw_only=True)
    copies: "int | Callable[[Taki], int]" = attrs.field(default=2, kw_only=True)
    points: "int | Callable[[Taki], int]" = attrs.field(default=10, kw_only=True)
    on_debt: bool = attrs.field(default=False, kw_only=True)
    in_run: bool = attrs.field(default=False, kw_only=True)
    answers: bool = attrs.field(default=False, kw_only=True)
    fits: "Callable[[TakiView, Card], object] | None" = attrs.field(default=None, kw_only=True)
    choices: Sequence[str] | Mapping[str, str] = attrs.field(default=(), kw_only=True)
    effect: "Callable[[TakiState, Any], TakiState] | None" = attrs.field(default=None, kw_only=True)
    then: Then = attrs.field(default="next", kw_only=True)
    keeps_color: bool = attrs.field(default=False, kw_only=True)
    call: bool = attrs.field(default=True, kw_only=True)
    finishes: bool = attrs.field(default=True, kw_only=True)
    title: str = attrs.field(kw_only=True)
    sign: str = attrs.field(kw_only=True)

    @title.default
    def _capitalized(self) -> str:
        return str(self.face).capitalize()

    @sign.default
    def _in_capitals(self) -> str:
        return str(self.face).upper()

    def __attrs_post_init__(self) -> None:
        if problem := self._problem():
            raise OptionError(f"the card {quote(self.face)} {problem}")

    def _problem(self) -> str | None:
        if not _is_word(self.face):
            return "needs a face of 1 to 12 small letters, digits or + - * = _"
        if self.face in OTHER_MOVES and not self.colored:
            return "has the name of a move"
        if not all(isinstance(text, str) and text.strip() for text in (self.title, self.sign)):
            return "needs text for its title and its sign"
        if self.then not in get_args(Then):
            return f"has then={quote(self.then)}; choose from {', '.join(get_args(Then))}"
        if not all(one is None or callable(one) for one in (self.fits, self.effect)):
            return "needs functions for fits and effect"
        words = self.choices
        is_list = isinstance(words, list | tuple | Mapping) and all(map(_is_word, words))
        if not (words in ("color", "seat") or (is_list and len(set(words)) == len(words))):
            return f"has choices={quote(words)}, not 'color', 'seat' or distinct words like a face"
        if self.then == "run" and (self.effect or (words if self.colored else words != "color")):
            return "opens a run, so it has no effect, and chooses a color only if it has none"
        return None


def _is_word(text: object) -> bool:
    return isinstance(text, str) and bool(_WORD.fullmatch(text))


def cards_of(kind: CardType) -> list[Card]:
    return [card_of(color, kind.face) for color in (COLORS if kind.colored else [None])]
