"""The effects of moves, applied to a mutable copy of a state that is then frozen again."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Self

import attrs

from boardgames.core.chance import derive_seed, shuffled
from boardgames.core.outcome import Outcome
from boardgames.core.persistent import PersistentList
from boardgames.taki.cards import Card, CardType
from boardgames.taki.moves import TakiMove
from boardgames.taki.recent import Recent
from boardgames.taki.table import Event, Phase, Run

if TYPE_CHECKING:
    from boardgames.taki.game import Taki

WINNER_POINTS = -100
PENALTY_CARDS = 4


def hand_points(game: "Taki", hand: Iterable[Card]) -> int:
    return sum(game._declared_deck.points[card.face] for card in hand)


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
    out: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None
    recent: Recent = ()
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
        in_order = self.game._declared_deck.in_order
        self.hands, self.deals = tuple(map(in_order, hands)), tuple(map(len, hands))
        self.pile, self.discards, self.reshuffles = tuple(pile), (leading,), 0
        self.color, self.face = leading.color, leading.face
        self.player, self.phase, self.direction = self.round % self.game.seats, "turn", 1
        self.round, self.out, self.recent = self.round + 1, (), ()

    def go_out(self) -> bool:
        """The seat to move has emptied its hand. Return whether that ends the round."""
        if is_final := self._is_final_hand():
            self._end_round()
        else:
            self._draw_smaller_hand()
        return is_final

    def _end_round(self) -> None:
        if self.out:
            self._add_event(Event("went-out", self.player))
        else:
            counted = self.hands if self.game.scoring == "points" else ()
            self._add_event(Event("won-round", self.player, hands=counted))
        self.debt, self.run, self.attacker, self.uncalled = 0, None, None, False
        self.phase, seats = "over", self.game.seats
        if self.game.scoring == "pyramid":
            self.outcome = Outcome.shared_by([self._round_winner()], seats, "pyramid")
            return
        self._add_round_points(1)
        if self.round < self.game.rounds:
            self.deal()
        else:
            lowest = [seat for seat in range(seats) if self.totals[seat] == min(self.totals)]
            self.outcome = Outcome.shared_by(lowest, seats, "points", self.totals)

    def _round_winner(self) -> int:
        return self.out[0] if self.out else self.player

    def _add_round_points(self, sign: int) -> None:
        points = [hand_points(self.game, hand) for hand in self.hands]
        points[self._round_winner()] = WINNER_POINTS
        self.totals = tuple(old + sign * new for old, new in zip(self.totals, points, strict=True))

    def resume(self) -> None:
        """Take back the end of the game. The seat that went out leaves the round."""
        if self.game.scoring == "points":
            self._add_round_points(-1)
        self.out, self.outcome = (*self.out, self.player), None
        self.events = tuple(
            Event("went-out", event.seat) if event.kind == "won-round" else event
            for event in self.events
        )
        self._end_turn()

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
            self._act(self._kind_of(self.discards[-1]), None)
        else:
            if move.action == "draw":
                self.draw(self.player, self.debt or 1)
                self.debt = 0
            self._end_turn()

    def _kind_of(self, card: Card) -> CardType:
        return self.game._declared_deck.kind_of[card]

    def _play(self, card: Card, choice: str | None) -> None:
        kind = self._kind_of(card)
        self._discard(card)
        self._put_in_force(card, kind, choice)
        if not self.hands[self.player]:
            self._play_last_card(kind, choice)
        elif self.run is not None and not choice and self._belongs_to_run(card, kind, self.run):
            self.run = Run(self.run.color, tuple(sorted({*self.run.seats, self.player})))
            self.phase = "run"
        elif kind.then == "run" and self.color is not None:
            self.run, self.phase = Run(self.color, (self.player,)), "run"
        else:
            self.run = None
            self._act(kind, choice)

    def _belongs_to_run(self, card: Card, kind: CardType, run: Run) -> bool:
        if card.color is None:
            return kind.then == "run" and self.phase == "run"
        return card.color == run.color

    def _put_in_force(self, card: Card, kind: CardType, choice: str | None) -> None:
        if kind.choices == "color":
            self.color, self.face = choice or self.color, "taki" if kind.then == "run" else None
        elif card.color is not None:
            self.color, self.face = card.color, card.face
        elif not kind.keeps_color:
            self.color, self.face = None, None

    def _play_last_card(self, kind: CardType, choice: str | None) -> None:
        self.run = None
        # A Plus demands another card, so it cannot end the round.
        can_finish = kind.finishes and not (kind.then == "plus" and self._is_final_hand())
        if not (can_finish and self.go_out()):
            self._act(kind, choice)

    def _is_final_hand(self) -> bool:
        return self.game.scoring == "points" or self.deals[self.player] == 1

    def _draw_smaller_hand(self) -> None:
        seat = self.player
        self.deals = (*self.deals[:seat], self.deals[seat] - 1, *self.deals[seat + 1 :])
        self._add_event(Event("new-hand", seat, self._take(seat, self.deals[seat])))

    # Cards

    def _act(self, kind: CardType, choice: str | None) -> None:
        if self.phase == "run":
            self.phase = "turn"
        if kind.effect:
            before = self.player, self.round, self.outcome
            self._apply_effect(kind, int(choice) if choice and kind.choices == "seat" else choice)
            if (self.player, self.round, self.outcome) != before:
                return
        match kind.then:
            case "plus" | "king":
                self.phase = kind.then
            case "again":
                self.phase = "turn"
            case "answer":
                self.attacker, self.phase = self.player, "answer"
                self.player = self._after(self.player)
            case _:
                self._end_turn(skip=kind.then == "skip")

    def _apply_effect(self, kind: CardType, choice: object) -> None:
        """An effect works on a frozen state, so the subclass beside that class supplies this."""
        raise NotImplementedError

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
        if not self.hands[self.player] and self.go_out():
            return
        self.draw(attacker, 3)
        if forgot_call:
            self._penalize(self.player)
        self.player, self.attacker = attacker, None
        self._end_turn()

    # Turns

    def _end_turn(self, skip: bool = False) -> None:
        seat = self._after(self.player)
        self.give_turn(self._after(seat) if skip else seat)
        if skip:
            self._add_event(Event("skipped", seat))

    def give_turn(self, seat: int) -> None:
        if self.uncalled and len(self.hands[self.player]) == 1:
            self._penalize(self.player)
        self.player, self.phase, self.uncalled = seat, "turn", False
        if self.run is not None and seat in self.run.seats:
            self.run = None

    def _after(self, seat: int) -> int:
        seat = (seat + self.direction) % self.game.seats
        return self._after(seat) if seat in self.out else seat

    def _add_event(self, event: Event) -> None:
        self.events = (*self.events, event)

    # Moving cards

    def _discard(self, card: Card) -> None:
        hand = self.hands[self.player]
        index = hand.index(card)
        self._set_hand(self.player, hand[:index] + hand[index + 1 :])
        self.discards = (*self.discards, hand[index])

    def _others_draw_three(self) -> None:
        seat = self.player
        while (seat := self._after(seat)) != self.player:
            self.draw(seat, 3)

    def _penalize(self, seat: int) -> None:
        self._add_event(Event("penalty", seat, self._take(seat, PENALTY_CARDS)))

    def draw(self, seat: int, cards: int) -> None:
        self._add_event(Event("drew", seat, self._take(seat, cards)))

    def _take(self, seat: int, cards: int) -> int:
        """Move cards from the pile to a hand, and return how many there were."""
        if cards > len(self.pile) and len(self.discards) > 1:
            self.reshuffles += 1
            rng = Random(derive_seed(self.seed, "reshuffle", self.round, self.reshuffles))
            self.pile += tuple(shuffled(self.discards[:-1], rng))
            self.discards = self.discards[-1:]
        taken, self.pile = self.pile[:cards], self.pile[cards:]
        self._set_hand(seat, self.game._declared_deck.in_order(self.hands[seat] + taken))
        return len(taken)

    def _set_hand(self, seat: int, hand: tuple[Card, ...]) -> None:
        self.hands = (*self.hands[:seat], hand, *self.hands[seat + 1 :])
