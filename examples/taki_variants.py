"""Variants of Taki. From this folder: boardgames play taki_variants:NewCards"""

from typing import Any

import attrs

import boardgames as bg
from boardgames.taki import CardType, Taki, TakiMove, TakiState


@attrs.frozen
class DrawUntilPlayable(bg.Rule):
    """With nothing to play, you keep your turn and draw until you can play."""

    base: bg.Game[Any] = bg.pinned(Taki(), free_draw=False)

    def apply(self, state: TakiState, move: TakiMove) -> TakiState:
        has_cards_left = state.pile or len(state.discards) > 1
        if move.action == "draw" and not state.debt and has_cards_left:
            return state.after_drawing(state.player)
        return state.apply(move)


def owe_four(state: TakiState, color: str) -> TakiState:
    """Choose the color. The next player owes four more cards, as after a +2."""
    return state.with_debt(state.debt + 4)


def swap_hands(state: TakiState, seat: int) -> TakiState:
    """Swap hands with a seat of your choice."""
    hands = list(state.hands)
    hands[state.player], hands[seat] = hands[seat], hands[state.player]
    return state.with_cards(hands=hands)


class NewCards(Taki):
    """Taki with a +4, and a card that swaps hands."""

    cards = (
        *Taki.cards,
        CardType("+4", copies=4, points=40, choices="color", on_debt=True, effect=owe_four),
        CardType("swap", copies=2, points=30, choices="seat", call=False, effect=swap_hands),
    )


@attrs.frozen
class PlayOn(bg.Rule):
    """One round, in which the others play on for the remaining places."""

    base: bg.Game[Any] = bg.pinned(Taki(), rounds=1, scoring="points")

    def apply(self, state: TakiState, move: TakiMove) -> TakiState:
        return state.apply(move).resumed()

    def outcome(self, state: TakiState) -> bg.Outcome | None:
        if not state.is_terminal():
            return None
        # Each seat gets a point for every seat that it finished ahead of.
        points = [0] * self.seats
        for place, seat in enumerate([*state.out, state.player], 1):
            points[seat] = self.seats - place
        return bg.Outcome([one / sum(points) for one in points], "places", points)


@attrs.frozen
class Teams(bg.Variant[TakiState]):
    """Seats 0 and 2 play against seats 1 and 3. The team with the lower total wins."""

    base: bg.Game[Any] = bg.pinned(Taki(), seats=4, scoring="points")

    def outcome(self, state: TakiState) -> bg.Outcome | None:
        if not state.is_terminal():
            return None
        totals = [state.points()[seat] + state.points()[seat - 2] for seat in range(4)]
        winners = [seat for seat in range(4) if totals[seat] == min(totals)]
        return bg.Outcome.shared_by(winners, 4, "points", totals)


if __name__ == "__main__":
    for game in (DrawUntilPlayable(), NewCards(), PlayOn(), Teams(), PlayOn(NewCards())):
        print(game, bg.play(game, ["heuristic"] * 4, seed=1).outcome)
