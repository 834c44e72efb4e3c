"""What every seat can see, and which moves that leaves to a hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import attrs

from boardgames.core.outcome import Outcome
from boardgames.core.persistent import PersistentList
from boardgames.core.protocol import State
from boardgames.taki.cards import COLORS, Card, CardType
from boardgames.taki.moves import CLOSE, DRAW, LEAVE, PASS, TakiMove, play
from boardgames.taki.recent import Recent

if TYPE_CHECKING:
    from boardgames.taki.game import Taki

Phase = Literal["turn", "plus", "king", "run", "answer", "over"]


class Run(NamedTuple):
    """A Taki run: its color, and the seats that have played in it."""

    color: str
    seats: tuple[int, ...]


class Event(NamedTuple):
    """Something that a move brought about, for telling the players."""

    kind: Literal["drew", "penalty", "skipped", "new-hand", "won-round", "went-out"]
    seat: int
    cards: int = 0
    hands: tuple[tuple[Card, ...], ...] = ()  # Laid open to be counted, at the end of a round.


@attrs.frozen
class Table:
    """The public facts, which states and views share.

    Attributes:
        game: The rules.
        player: The seat to move.
        phase: `"turn"`; `"plus"` or `"king"` when the player goes again after that card; `"run"`
            inside a run; `"answer"` when asked about a +3; `"over"`.
        direction: 1 when play goes up the seats, else -1.
        color: The color in force, if any.
        face: The face in force, if any.
        debt: The cards owed for a chain of +2.
        run: The run that is being played or was left open, with its `color` and `seats`.
        attacker: The seat whose +3 is being answered.
        uncalled: Whether the latest play of this turn left out an available call.
        discards: The discard pile, top card last.
        round: The number of the round, from 1.
        deals: How many cards each seat was last dealt.
        moves: The moves so far, as `(seat, move)`.
        out: The seats that have left the round, in order. Only `resumed` makes a seat leave.
    """

    game: "Taki"
    player: int
    phase: Phase
    direction: int
    color: str | None
    face: str | None
    debt: int
    run: Run | None
    attacker: int | None
    uncalled: bool
    discards: tuple[Card, ...]
    round: int
    deals: tuple[int, ...]
    moves: PersistentList[tuple[int, TakiMove]]
    out: tuple[int, ...]
    _totals: tuple[int, ...]
    _events: tuple[Event, ...]
    _outcome: Outcome | None
    _recent: Recent

    @property
    def top(self) -> Card:
        """The top card of the discards."""
        return self.discards[-1]

    def others(self) -> tuple[int, ...]:
        """The other seats that are in the round, from the next one on in the direction of play."""
        seats = self.game.seats
        around = ((self.player + steps * self.direction) % seats for steps in range(1, seats))
        return tuple([seat for seat in around if seat not in self.out])

    def matches(self, card: Card) -> bool:
        """Whether a card may be played now by the usual test, which its type's `fits` replaces."""
        return _matches(self, card, self.game._declared_deck.kind_of[card])

    def points(self) -> tuple[int, ...]:
        """Each seat's total from the finished rounds. The lowest wins."""
        return self._totals

    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""
        return self._outcome

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return self._outcome is not None


def moves_for(table: Table, hand: Sequence[Card], pile_size: int) -> tuple[TakiMove, ...]:
    """The legal moves of the seat to move, which holds this hand."""
    if table.phase == "over":
        return ()
    plays, kind_of, size = [], table.game._declared_deck.kind_of, len(hand)
    for card in dict.fromkeys(hand):
        kind = kind_of[card]
        if not (fits(table, card, kind) if kind.fits else _matches(table, card, kind)):
            continue
        if size > 2 and not kind.choices:  # Most plays, so they skip the loops.
            plays.append(play(card, None, False))
        else:
            calls = (False, True) if can_call(table, kind, size) else (False,)
            plays += [play(card, one, call) for one in choices_for(table, kind) for call in calls]
    return (*plays, *_other_moves(table, bool(plays), pile_size))


def fits(table: Any, card: Card, kind: CardType) -> bool:
    """Whether the seat to move may play this card. The table is a state, or that seat's view."""
    if kind.fits is None or (table.phase == "answer" and not kind.answers):
        return _matches(table, card, kind)
    view: Any = table.view(table.player) if isinstance(table, State) else table
    return bool(kind.fits(view, card))


def _matches(table: Table, card: Card, kind: CardType) -> bool:
    if table.phase == "answer":
        return kind.answers
    if table.phase == "run":
        return card.color == table.color or (kind.in_run and card.color is None)
    if table.debt:
        return kind.on_debt
    if table.color is None:
        return True
    if table.phase == "plus" and table.game.after_plus == "same-color":
        return card.color == table.color
    return card.color in (table.color, None) or card.face == table.face


def choices_for(table: Table, kind: CardType) -> Sequence[str | None]:
    if not kind.choices:
        return (None,)
    if kind.choices == "color":
        return COLORS if kind.then != "run" or _super_taki_chooses(table) else (None,)
    return list(map(str, sorted(table.others())) if kind.choices == "seat" else kind.choices)


def _super_taki_chooses(table: Table) -> bool:
    return table.phase != "run" and (table.game.super_taki == "choose" or table.color is None)


def can_call(table: Table, kind: CardType, hand_size: int) -> bool:
    """Whether playing such a card from a hand of this size comes with the last-card call."""
    if hand_size != 2 or table.game.last_card == "auto":
        return False
    return kind.call or table.phase == "answer"


def _other_moves(table: Table, can_play: bool, pile_size: int) -> tuple[TakiMove, ...]:
    if table.phase in ("king", "answer"):
        return (PASS,)
    if table.phase == "run":
        kind = table.game._declared_deck.kind_of[table.top]
        if kind.then == "run":
            return (LEAVE,)
        # A 3 acts only straight on a Plus, and so never in a run.
        is_plain = kind.then == "next" and (kind.effect is None or kind.face == "3")
        return (CLOSE, LEAVE) if is_plain else (CLOSE,)
    anything_to_draw = pile_size > 0 or len(table.discards) > 1
    if table.debt or not can_play or (table.game.free_draw and anything_to_draw):
        return (DRAW,)
    return ()
