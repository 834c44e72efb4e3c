"""A Taki state, which holds every secret, and a view, which holds none."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from operator import attrgetter
from random import Random
from typing import Any, Self

import attrs

from boardgames.core.chance import next_seed, shuffled
from boardgames.core.configurable import init_fields
from boardgames.core.persistent import PersistentList
from boardgames.core.protocol import State, View, check_seat
from boardgames.taki.cards import Card, in_order
from boardgames.taki.evaluation import estimate_scores
from boardgames.taki.moves import TakiMove, read_move
from boardgames.taki.table import Table, can_call, moves_for
from boardgames.taki.text import describe_state, describe_view, explain
from boardgames.taki.transitions import MutableState


def _arguments(source: type, target: type) -> Callable[[Any], Any]:
    """A fast getter of the target's constructor arguments, matched to the source's by name."""
    attribute = {field.alias: field.name for field in init_fields(source)}
    return attrgetter(*(attribute[field.alias] for field in init_fields(target)))


@attrs.frozen(repr=False)
class TakiState(Table, State[TakiMove]):
    """A moment in a game of Taki. It has the public facts, and the secrets.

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
        mutable = MutableState(*_mutable_arguments(self))
        hand_size = len(self.hands[self.player])
        mutable.make(move, could_call=bool(move.card and can_call(self, move.card, hand_size)))
        return type(self)(*state_arguments(mutable))

    def view(self, seat: int | None) -> "TakiView":
        if seat is not None:
            check_seat(self.game, seat)
        hand = () if seat is None else self.hands[seat]
        counts, pile_size = tuple(map(len, self.hands)), len(self.pile)
        own: dict[str, Any] = {"seat": seat, "hand": hand, "counts": counts, "pile_size": pile_size}
        return TakiView(*_public_arguments(self), **own)

    def without_history(self) -> Self:
        return attrs.evolve(self, moves=PersistentList(), events=())

    def evaluate(self) -> tuple[float, ...]:
        return estimate_scores(self, self.hands)

    def parse_move(self, text: str) -> TakiMove:
        return read_move(text)

    def why_illegal(self, move: Any) -> str:
        return explain(self, self.hands[self.player], move)

    def __str__(self) -> str:
        return describe_state(self)

    def __repr__(self) -> str:
        return f"<TakiState of {self.game!r} after {len(self.moves)} moves>"


_public_arguments = _arguments(Table, Table)
_mutable_arguments = _arguments(TakiState, MutableState)
state_arguments = _arguments(MutableState, TakiState)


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
        unseen = iter(shuffled(self.unseen(), rng))
        hands = tuple(
            self.hand if seat == self.seat else in_order(islice(unseen, count))
            for seat, count in enumerate(self.counts)
        )
        hidden: dict[str, Any] = {"hands": hands, "pile": tuple(unseen), "reshuffles": 0}
        hidden["seed"] = next_seed(rng)
        return TakiState(*_public_arguments(self), **hidden)

    def parse_move(self, text: str) -> TakiMove:
        return read_move(text)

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
