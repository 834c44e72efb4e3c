"""The effects of moves, applied to a mutable copy of a state that is then frozen again."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Self

import attrs

from boardgames.core.chance import derive_seed, shuffled
from boardgames.core.outcome import Outcome
from boardgames.core.persistent import PersistentList
from boardgames.taki.cards import NUMBERS, Card, in_order
from boardgames.taki.moves import TakiMove
from boardgames.taki.table import Event, Phase, Run

if TYPE_CHECKING:
    from boardgames.taki.game import Taki

WINNER_POINTS = -100
PENALTY_CARDS = 4


def hand_points(game: "Taki", hand: Iterable[Card]) -> int:
    faces = (card.face for card in hand)
    return sum(int(face) if face in NUMBERS else game.card_points[face] for face in faces)


@attrs.define(on_setattr=attrs.setters.NO_OP)
class MutableState:
    """A mutable counterpart of `TakiState`, field by field, and the rules that change it."""

    game: "Taki"
    player: int = 0
    phase: Phase = "turn"
    direction: int = 1
    color: str | None = None
    face: str | None = None
    debt: int = 0
    run: Run | None = None
    attacker: int | None = None
    uncalled: bool = False
    discards: tuple[Card, ...] = ()
    round: int = 0
    deals: tuple[int, ...] = ()
    moves: PersistentList[tuple[int, TakiMove]] = PersistentList()
    totals: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None
    hands: tuple[tuple[Card, ...], ...] = ()
    pile: tuple[Card, ...] = ()
    seed: int = 0
    reshuffles: int = 0

    @classmethod
    def new(cls, game: "Taki", seed: int) -> Self:
        return cls(game, totals=(0,) * game.seats, seed=seed)

    # Rounds

    def deal(self) -> None:
        # Each round has its own generator, so the play of one does not change the next one's deal.
        cards = shuffled(self.game.deck, Random(derive_seed(self.seed, "deal", self.round)))
        size, dealt = self.game.hand_size, self.game.hand_size * self.game.seats
        hands, pile = (
            [cards[first : first + size] for first in range(0, dealt, size)],
            cards[dealt:],
        )
        while (leading := pile.pop(0)).color is None:
            pile.append(leading)
        self.open_round(hands, leading, pile)

    def open_round(self, hands: Sequence[list[Card]], leading: Card, pile: list[Card]) -> None:
        self.hands, self.deals = tuple(map(in_order, hands)), tuple(map(len, hands))
        self.pile, self.discards, self.reshuffles = tuple(pile), (leading,), 0
        self.color, self.face = leading.color, leading.face
        self.player, self.phase, self.direction = self.round % self.game.seats, "turn", 1
        self.round += 1

    def _win_round(self, winner: int) -> None:
        self._add_event(Event("won-round", winner))
        self.debt, self.run, self.attacker, self.uncalled = 0, None, None, False
        self.phase, seats = "over", self.game.seats
        if self.game.scoring == "pyramid":
            self.outcome = Outcome.shared_by([winner], seats, "pyramid")
            return
        self.totals = tuple(
            total + (WINNER_POINTS if seat == winner else hand_points(self.game, self.hands[seat]))
            for seat, total in enumerate(self.totals)
        )
        if self.round < self.game.rounds:
            self.deal()
        else:
            lowest = [seat for seat in range(seats) if self.totals[seat] == min(self.totals)]
            self.outcome = Outcome.shared_by(lowest, seats, "points", self.totals)

    # Moves

    def make(self, move: TakiMove, could_call: bool) -> None:
        self.moves, self.events = self.moves.appended((self.player, move)), ()
        if self.phase == "answer":
            self._answer(move, forgot_call=could_call and not move.call)
        elif move.card is not None:
            self.uncalled = could_call and not move.call
            self._play(move.card, move.choice)
        elif move.action == "close":
            self.run = None
            self._act(self.discards[-1], None)
        else:
            if move.action == "draw":
                self._draw(self.player, self.debt or 1)
                self.debt = 0
            self._end_turn()

    def _play(self, card: Card, choice: str | None) -> None:
        self._discard(card)
        self._put_in_force(card, choice)
        if not self.hands[self.player]:
            self._play_last_card(card, choice)
        elif self.run is not None and self._belongs_to_run(card, self.run):
            self.run = Run(self.run.color, tuple(sorted({*self.run.seats, self.player})))
            self.phase = "run"
        elif card.face in ("taki", "super") and self.color is not None:
            self.run, self.phase = Run(self.color, (self.player,)), "run"
        else:
            self.run = None
            self._act(card, choice)

    def _belongs_to_run(self, card: Card, run: Run) -> bool:
        return card.color == run.color or (card == "super" and self.phase == "run")

    def _put_in_force(self, card: Card, choice: str | None) -> None:
        if card.color is not None:
            self.color, self.face = card.color, card.face
        elif card == "color":
            self.color, self.face = choice, None
        elif card == "super":
            self.color, self.face = choice or self.color, "taki"
        elif card in ("king", "wild"):
            self.color, self.face = None, None

    def _play_last_card(self, card: Card, choice: str | None) -> None:
        self.run = None
        if card == "breaker" or (card.face == "+" and self._is_final_hand()):
            # Neither can finish: acting makes its player draw.
            self._act(card, choice)
        elif self._is_final_hand():
            self._win_round(self.player)
        else:
            self._draw_smaller_hand()
            self._act(card, choice)

    def _is_final_hand(self) -> bool:
        return self.game.scoring == "points" or self.deals[self.player] == 1

    def _draw_smaller_hand(self) -> None:
        seat = self.player
        self.deals = (*self.deals[:seat], self.deals[seat] - 1, *self.deals[seat + 1 :])
        self._add_event(Event("new-hand", seat, self._take(seat, self.deals[seat])))

    # Cards

    def _act(self, card: Card, choice: str | None) -> None:
        match card.face:
            case "stop":
                self._end_turn(skip=True)
            case "dir":
                self._change_direction()
            case "+2":
                self.debt += 2
                self._end_turn()
            case "+":
                self.phase = "plus"
            case "3" if self.phase == "plus":
                self._three_on_plus()
            case "king":
                self.debt, self.phase = 0, "king"
            case "wild":
                self._pass_hands(choice)
            case "+3":
                self.attacker, self.phase = self.player, "answer"
                self.player = self._after(self.player)
            case "breaker":
                self._draw(self.player, 3)
                self._end_turn()
            case _:
                self._end_turn()

    def _change_direction(self) -> None:
        if self.game.seats > 2:
            self.direction = -self.direction
        self._end_turn()

    def _three_on_plus(self) -> None:
        if self.game.plus_three != "off":
            self._others_draw_three()
        if self.game.plus_three == "everyone":
            self._draw(self.player, 3)
        self._end_turn()

    def _pass_hands(self, side: str | None) -> None:
        cut = -1 if side == "left" else 1
        self.hands = self.hands[cut:] + self.hands[:cut]
        self._end_turn()

    def _answer(self, move: TakiMove, forgot_call: bool) -> None:
        assert self.attacker is not None
        if move.card is not None:
            self._break_plus_three(move.card, self.attacker, forgot_call)
        elif self._after(self.player) == self.attacker:
            self.player, self.attacker = self.attacker, None
            self._others_draw_three()
            self._end_turn()
        else:
            self.player = self._after(self.player)

    def _break_plus_three(self, breaker: Card, attacker: int, forgot_call: bool) -> None:
        self._discard(breaker)
        if not self.hands[self.player]:
            if self._is_final_hand():
                self._win_round(self.player)
                return
            self._draw_smaller_hand()
        self._draw(attacker, 3)
        if forgot_call:
            self._penalize(self.player)
        self.player, self.attacker = attacker, None
        self._end_turn()

    # Turns

    def _end_turn(self, skip: bool = False) -> None:
        if self.uncalled and len(self.hands[self.player]) == 1:
            self._penalize(self.player)
        self.player, self.phase, self.uncalled = self._after(self.player), "turn", False
        if skip:
            self._add_event(Event("skipped", self.player))
            self.player = self._after(self.player)
        if self.run is not None and self.player in self.run.seats:
            self.run = None

    def _after(self, seat: int) -> int:
        return (seat + self.direction) % self.game.seats

    def _add_event(self, event: Event) -> None:
        self.events = (*self.events, event)

    # Moving cards

    def _discard(self, card: Card) -> None:
        hand = self.hands[self.player]
        index = hand.index(card)
        self._set_hand(self.player, hand[:index] + hand[index + 1 :])
        self.discards = (*self.discards, hand[index])

    def _others_draw_three(self) -> None:
        for distance in range(1, self.game.seats):
            self._draw((self.player + distance * self.direction) % self.game.seats, 3)

    def _penalize(self, seat: int) -> None:
        self._add_event(Event("penalty", seat, self._take(seat, PENALTY_CARDS)))

    def _draw(self, seat: int, cards: int) -> None:
        self._add_event(Event("drew", seat, self._take(seat, cards)))

    def _take(self, seat: int, cards: int) -> int:
        """Move cards from the pile to a hand, and return how many there were."""
        if cards > len(self.pile) and len(self.discards) > 1:
            self.reshuffles += 1
            rng = Random(derive_seed(self.seed, "reshuffle", self.round, self.reshuffles))
            self.pile += tuple(shuffled(self.discards[:-1], rng))
            self.discards = self.discards[-1:]
        taken, self.pile = self.pile[:cards], self.pile[cards:]
        self._set_hand(seat, in_order(self.hands[seat] + taken))
        return len(taken)

    def _set_hand(self, seat: int, hand: tuple[Card, ...]) -> None:
        self.hands = (*self.hands[:seat], hand, *self.hands[seat + 1 :])
