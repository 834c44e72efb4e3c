"""The cards of one game: their order, their number, their points and their notation."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import count
from typing import Any

from boardgames.core.errors import NotationError, OptionError
from boardgames.core.messages import quote
from boardgames.core.protocol import normalize
from boardgames.options.domains import Integer
from boardgames.options.fields import Option
from boardgames.taki.cards import COLOR_NAMES, COLORS, Card, CardType, card_of, cards_of
from boardgames.taki.moves import CLOSE, DRAW, LEAVE, PASS, TakiMove, play, read_card

MAX_COPIES, MAX_POINTS = 1000, 1000


class Deck:
    """`cards` has every declared card by name, in order, also those of which there is no copy."""

    def __init__(
        self, kinds: Sequence[CardType], copies: Sequence[int], points: Sequence[int], seats: int
    ) -> None:
        self.kinds, self._seats = {kind.face: kind for kind in kinds}, seats
        self.copies = dict(zip(self.kinds, copies, strict=True))
        self.points = dict(zip(self.kinds, points, strict=True))
        colored = [card_of(color, one.face) for color in COLORS for one in kinds if one.colored]
        ordered = [*colored, *(card_of(None, one.face) for one in kinds if not one.colored)]
        self.cards = {str(card): card for card in ordered}
        if len(self.cards) < len(ordered):
            raise OptionError(f"two cards are named {max(ordered, key=ordered.count)}")
        self.kind_of = {card: kind for kind in kinds for card in cards_of(kind)}
        self.contents = tuple(card for card in ordered for _ in range(self.copies[card.face]))
        self.colored = sum(card.color is not None for card in self.contents)
        self._rank = {card: rank for rank, card in enumerate(ordered)}.__getitem__
        # What a move can show of a seat: a card played, a color chosen, a color or face missed.
        self.sightings = numbered([ordered, COLORS, COLORS, self.kinds])

    def in_order(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Sorted by color, then by face. Hands are kept so, and hide when a card came."""
        return tuple(sorted(cards, key=self._rank))

    def read_card(self, name: object) -> Card:
        return read_card(name, self.cards)

    def title(self, face: str) -> str:
        return self.kinds[face].title if face in self.kinds else face.capitalize()

    def in_words(self, card: Card) -> str:
        """`red 5`, `green Stop`, `King`."""
        title = self.title(card.face)
        return f"{COLOR_NAMES[card.color]} {title}" if card.color else title

    def all_choices(self, kind: CardType) -> tuple[str | None, ...]:
        if kind.choices == "color":
            return (None, *COLORS) if kind.then == "run" else COLORS
        if kind.choices == "seat":
            return tuple(map(str, range(self._seats)))
        return tuple(kind.choices) or (None,)

    def all_moves(self) -> Iterator[TakiMove]:
        yield from (DRAW, PASS, CLOSE, LEAVE)
        for card in self.cards.values():
            for choice in self.all_choices(self.kind_of[card]):
                yield from (play(card, choice, call) for call in (False, True))

    @cached_property
    def _spellings(self) -> Mapping[str, TakiMove]:
        """A color may be spelled out, and the colon left out. So may the choice, to be refused."""
        moves = [*self.all_moves()]
        moves += [play(card, None, call) for card in self.kind_of for call in (False, True)]
        loose = {
            f"{move.card}{colon}{choice}{'!' * move.call}": move
            for move in moves
            if move.card and move.choice
            for choice in (move.choice, self._spelled_out(move.card, move.choice))
            for colon in ("", ":")
        }
        return loose | {str(move): move for move in moves}

    def _spelled_out(self, card: Card, choice: str) -> str:
        return COLOR_NAMES[choice] if self.kind_of[card].choices == "color" else choice

    def read_move(self, notation: str) -> TakiMove:
        if move := self._spellings.get(normalize(notation)):
            return move
        raise NotationError(
            f"cannot read {quote(notation)} as a Taki move, such as r5, gstop, color:b, r5! or draw"
        )


def numbered(lists: Iterable[Iterable[Any]]) -> list[dict[Any, int]]:
    """The place of each value, if the lists are laid end to end."""
    places = count()
    return [{value: next(places) for value in values} for values in lists]


_shared_deck = lru_cache(maxsize=64)(Deck)


def deck_of(game: Any) -> Deck:
    """A later declaration of a face takes the place of an earlier one."""
    kinds = tuple({kind.face: kind for kind in _declared_cards(type(game))}.values())

    def numbers(name: str, low: int, high: int) -> tuple[int, ...]:
        given = ((kind.face, getattr(kind, name)) for kind in kinds)
        return tuple(
            Option(f"the {name} of the card {face}", Integer(low, high)).check(
                number(game) if callable(number) else number
            )
            for face, number in given
        )

    copies, points = numbers("copies", 0, MAX_COPIES), numbers("points", -MAX_POINTS, MAX_POINTS)
    return _shared_deck(kinds, copies, points, game.seats)


def _declared_cards(cls: type) -> Sequence[CardType]:
    """A subclass may use the name `cards` for something else, and then it inherits the types."""
    for base in cls.__mro__:
        own = {field.name: field.default for field in vars(base).get("__attrs_attrs__", ())}
        if _has_card_types(own.get("cards")):
            raise OptionError(f"{base.__name__} must set its cards without an annotation")
        cards = vars(base).get("cards")
        if isinstance(cards, CardType | Iterator) or _is_other_collection_of_card_types(cards):
            raise OptionError(f"{base.__name__}.cards must be a list: (*Taki.cards, CardType(...))")
        if cards is not None and _has_card_types(cards):
            for other in (one for one in cards if not isinstance(one, CardType)):
                raise OptionError(f"{base.__name__}.cards has {quote(other)}, not a CardType")
            return tuple(cards)
    raise AssertionError("Taki itself declares cards")


def _has_card_types(value: object) -> bool:
    return isinstance(value, list | tuple) and any(isinstance(one, CardType) for one in value)


def _is_other_collection_of_card_types(value: object) -> bool:
    if not isinstance(value, Collection) or isinstance(value, list | tuple):
        return False
    return _has_card_types([*value, *(value.values() if isinstance(value, Mapping) else ())])
