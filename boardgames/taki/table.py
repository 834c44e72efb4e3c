"""What every seat can see, and which moves that leaves to a hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

import attrs

from boardgames.core.outcome import Outcome
from boardgames.core.persistent import PersistentList
from boardgames.taki.cards import COLORS, NUMBERS, Card
from boardgames.taki.moves import CLOSE, DRAW, LEAVE, PASS, SIDES, TakiMove, play

if TYPE_CHECKING:
    from boardgames.taki.game import Taki

Phase = Literal["turn", "plus", "king", "run", "answer", "over"]


class Run(NamedTuple):
    """A Taki run: its color, and the seats that have played in it."""

    color: str
    seats: tuple[int, ...]


class Event(NamedTuple):
    """Something that a move brought about, for telling the players."""

    kind: Literal["drew", "penalty", "skipped", "new-hand", "won-round"]
    seat: int
    cards: int = 0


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
    _totals: tuple[int, ...]
    _events: tuple[Event, ...]
    _outcome: Outcome | None

    @property
    def top(self) -> Card:
        """The top card of the discards."""
        return self.discards[-1]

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
    plays = [
        move
        for card in dict.fromkeys(hand)
        if fits(table, card)
        for move in ways_to_play(table, card, len(hand))
    ]
    return (*plays, *_other_moves(table, bool(plays), pile_size))


def fits(table: Table, card: Card) -> bool:
    """Whether the seat to move may play this card."""
    if table.phase == "answer":
        return card == "breaker"
    if table.phase == "run":
        return card.color == table.color or card in ("super", "color")
    if table.debt:
        return card.face in ("+2", "king")
    if table.phase == "plus" and table.game.after_plus == "same-color":
        return card.color == table.color
    return table.color is None or card.color in (table.color, None) or card.face == table.face


def ways_to_play(table: Table, card: Card, hand_size: int) -> list[TakiMove]:
    calls = (False, True) if can_call(table, card, hand_size) else (False,)
    return [play(card, choice, call) for choice in choices_for(table, card) for call in calls]


def choices_for(table: Table, card: Card) -> tuple[str | None, ...]:
    if card == "color" or (card == "super" and _super_taki_chooses(table)):
        return COLORS
    return SIDES if card == "wild" else (None,)


def _super_taki_chooses(table: Table) -> bool:
    return table.phase != "run" and (table.game.super_taki == "choose" or table.color is None)


def can_call(table: Table, card: Card, hand_size: int) -> bool:
    """Whether playing this card from a hand of this size comes with the last-card call."""
    if hand_size != 2 or table.game.last_card == "auto":
        return False
    return card != "wild" and (card != "breaker" or table.phase == "answer")


def _other_moves(table: Table, can_play: bool, pile_size: int) -> tuple[TakiMove, ...]:
    if table.phase in ("king", "answer"):
        return (PASS,)
    if table.phase == "run":
        if table.face == "taki":
            return (LEAVE,)
        return (CLOSE, LEAVE) if table.face in NUMBERS else (CLOSE,)
    anything_to_draw = pile_size > 0 or len(table.discards) > 1
    if table.debt or not can_play or (table.game.free_draw and anything_to_draw):
        return (DRAW,)
    return ()
