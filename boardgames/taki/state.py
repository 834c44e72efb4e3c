"""A Taki state, which holds every secret, and a view, which holds none."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from random import Random
from typing import Any, Self, TypeVar

import attrs

from boardgames.core.chance import next_seed, shuffled
from boardgames.core.configurable import init_fields
from boardgames.core.errors import BoardGamesError, EditError
from boardgames.core.messages import quote
from boardgames.core.persistent import PersistentList
from boardgames.core.protocol import State, View, check_count, check_seat
from boardgames.taki import edits, recent
from boardgames.taki.cards import Card, CardType
from boardgames.taki.evaluation import estimate_scores
from boardgames.taki.moves import TakiMove
from boardgames.taki.table import Table, can_call, moves_for
from boardgames.taki.text import describe_state, describe_view, explain
from boardgames.taki.transitions import MutableState

T = TypeVar("T")


def _arguments(source: type, target: type) -> Callable[[Any], Any]:
    """A fast getter of the target's constructor arguments, matched to the source's by name."""
    attribute = {field.alias: field.name for field in init_fields(source)}
    # Generated, as attrs does with its methods, since `attrgetter` takes twice as long.
    reads = ", ".join(f"source.{attribute[field.alias]}" for field in init_fields(target))
    getter: Callable[[Any], Any] = eval(f"lambda source: ({reads})")
    return getter


def _fast_constructor(cls: type[T]) -> Callable[[Iterable[Any]], T]:
    """A frozen class sets each field by a call, which takes five times as long as this."""
    thawed = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    mutable: Any = attrs.make_class("_Thawed", [], (cls,), thawed, slots=True, eq=False, repr=False)

    def construct(arguments: Iterable[Any]) -> T:
        value: T = mutable(*arguments)
        value.__class__ = cls
        return value

    return construct


@attrs.frozen(repr=False)
class TakiState(Table, State[TakiMove]):
    """A moment in a game of Taki. It has the public facts, and the secrets.

    The edits return a new state. They raise `EditError` for a bad value, and once the game is over.

    Attributes:
        hands: Each seat's cards, sorted.
        pile: The draw pile, next card first.
    """

    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]
    _seed: int
    _reshuffles: int

    def legal_moves(self) -> tuple[TakiMove, ...]:
        return moves_for(self, self.hands[self.player], len(self.pile))

    def apply_unchecked(self, move: TakiMove) -> Self:
        mutable = _Mutable(*_mutable_arguments(self))
        mutable.recent = recent.with_move(self, move)
        kind = move.card and self.game._declared_deck.kind_of[move.card]
        mutable.make(move, bool(kind and can_call(self, kind, len(self.hands[self.player]))))
        return self._frozen(mutable)

    def _frozen(self, mutable: MutableState) -> Self:
        if type(self) is not TakiState:
            return type(self)(*state_arguments(mutable))
        return _new_state(state_arguments(mutable))  # type: ignore[return-value]

    def _to_edit(self) -> MutableState:
        if self.is_terminal():
            raise EditError("the game is over, so its state cannot be edited; ask is_terminal()")
        return MutableState(*_mutable_arguments(self))

    def with_cards(
        self,
        *,
        hands: Iterable[Iterable[str]] | None = None,
        pile: Iterable[str] | None = None,
        discards: Iterable[str] | None = None,
    ) -> Self:
        """This state with cards moved between the hands, the draw pile and the discards.

        A new top card with a color is put in force. A seat whose hand is emptied goes out.

        Raises:
            EditError: A card is lost or doubled, or the top card changes inside a run.
        """
        edits.move_cards(mutable := self._to_edit(), hands, pile, discards)
        return self._frozen(mutable)

    def after_drawing(self, seat: int, cards: int = 1) -> Self:
        """This state after a seat has drawn cards, with a reshuffle if need be. The turn stays."""
        edits.check_in_round(mutable := self._to_edit(), seat)
        check_count("cards", cards, edits.MAX_CARDS)
        if cards:
            mutable.draw(seat, cards)
        return self._frozen(mutable)

    def with_debt(self, cards: int) -> Self:
        """This state with a debt of so many cards, which falls on whoever has the next turn."""
        check_count("a debt", cards, edits.MAX_CARDS)
        mutable = self._to_edit()
        mutable.debt = cards
        return self._frozen(mutable)

    def with_points(self, points: Iterable[int]) -> Self:
        """This state with other totals from the finished rounds, one for each seat."""
        mutable = self._to_edit()
        mutable.totals = edits.read_points(self.game, points)
        return self._frozen(mutable)

    def with_direction(self, direction: int) -> Self:
        """This state with play going up the seats (1) or down (-1)."""
        if direction not in (1, -1):
            raise EditError(f"the direction is 1 or -1, not {quote(direction)}")
        mutable = self._to_edit()
        mutable.direction = int(direction)
        return self._frozen(mutable)

    def with_color(self, color: str | None, face: str | None = None) -> Self:
        """This state with another color and face in force. Not inside a run."""
        edits.put_in_force(mutable := self._to_edit(), color, face)
        return self._frozen(mutable)

    def with_turn(self, seat: int) -> Self:
        """This state with an ordinary turn for a seat. A run or +3 that is under way is dropped."""
        edits.give_turn(mutable := self._to_edit(), seat)
        return self._frozen(mutable)

    def resumed(self) -> Self:
        """A finished game, played on without the seat that went out, which joins `out`.

        Any other state, and one in which a single seat would be left, stays as it is.
        """
        if not self.is_terminal() or len(self.others()) < 2:
            return self
        (mutable := MutableState(*_mutable_arguments(self))).resume()
        return self._frozen(mutable)

    def view(self, seat: int | None) -> "TakiView":
        if seat is not None:
            check_seat(self.game, seat)
        hand = () if seat is None else self.hands[seat]
        counts, pile_size = tuple(map(len, self.hands)), len(self.pile)
        return _new_view((*_public_arguments(self), seat, hand, counts, pile_size))

    def without_history(self) -> Self:
        return attrs.evolve(self, moves=PersistentList(), events=(), recent=())

    def evaluate(self) -> tuple[float, ...]:
        return estimate_scores(self, self.hands)

    def parse_move(self, text: str) -> TakiMove:
        return self.game._declared_deck.read_move(text)

    def why_illegal(self, move: Any) -> str:
        return explain(self, self.hands[self.player], move)

    def __str__(self) -> str:
        return describe_state(self)

    def __repr__(self) -> str:
        return f"<TakiState of {self.game!r} after {len(self.moves)} moves>"


_public_arguments = _arguments(Table, Table)
_mutable_arguments = _arguments(TakiState, MutableState)
state_arguments = _arguments(MutableState, TakiState)
_new_state = _fast_constructor(TakiState)


class _Mutable(MutableState):
    __slots__ = ()

    def _as_state(self) -> TakiState:
        return _new_state(state_arguments(self))

    def _apply_effect(self, kind: CardType, choice: object) -> None:
        assert kind.effect
        after = kind.effect(self._as_state(), choice)
        if not isinstance(after, TakiState) or after.game is not self.game:
            problem = f"gave {quote(after)}, not an edit of the state that it was given"
            raise BoardGamesError(f"the effect of the card {kind.face} {problem}")
        MutableState.__init__(self, *_mutable_arguments(after))


@attrs.frozen(repr=False)
class TakiView(Table, View[TakiMove]):
    """What one seat knows.

    Attributes:
        seat: Whose view this is; `None` for a spectator.
        hand: That seat's cards, sorted.
        counts: How many cards each seat holds.
        pile_size: How many cards the draw pile holds.
    """

    seat: int | None
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    pile_size: int

    def legal_moves(self) -> tuple[TakiMove, ...]:
        return moves_for(self, self.hand, self.pile_size) if self.seat == self.player else ()

    def unseen(self) -> tuple[Card, ...]:
        """The cards in the other hands and the draw pile together, sorted."""
        return tuple((Counter(self.game.deck) - Counter(self.hand + self.discards)).elements())

    def sample(self, rng: Random) -> TakiState:
        unseen, in_order = iter(shuffled(self.unseen(), rng)), self.game._declared_deck.in_order
        hands = tuple(
            self.hand if seat == self.seat else in_order(islice(unseen, count))
            for seat, count in enumerate(self.counts)
        )
        hidden: dict[str, Any] = {"hands": hands, "pile": tuple(unseen), "reshuffles": 0}
        hidden["seed"] = next_seed(rng)
        return TakiState(*_public_arguments(self), **hidden)

    def parse_move(self, text: str) -> TakiMove:
        return self.game._declared_deck.read_move(text)

    def why_illegal(self, move: Any) -> str:
        return explain(self, self.hand, move)

    def to_dict(self) -> dict[str, Any]:
        """Adds `hand`, `counts`, `pile_size`, `top`, `points`, and the public facts by name."""
        facts = ("phase", "direction", "color", "face", "debt", "attacker", "round", "pile_size")
        return super().to_dict() | {
            **{name: getattr(self, name) for name in facts},
            "hand": list(map(str, self.hand)),
            "counts": list(self.counts),
            "top": str(self.top),
            "discards": list(map(str, self.discards)),
            "run": self.run and {"color": self.run.color, "seats": list(self.run.seats)},
            "points": list(self.points()),
        }

    def __str__(self) -> str:
        return describe_view(self)

    def __repr__(self) -> str:
        return f"<TakiView of {self.game!r} for seat {self.seat} after {len(self.moves)} moves>"


_new_view = _fast_constructor(TakiView)
