"""A heuristic estimate of the final scores, for search."""

from collections.abc import Sequence
from math import exp, sqrt

from boardgames.taki.cards import Card
from boardgames.taki.table import Table
from boardgames.taki.transitions import WINNER_POINTS

# What a card costs, in turns, to be rid of. An ordinary one costs 1.
_CARD_COST = {"king": -0.2, "super": -0.1, "color": 0.1, "breaker": 0.8, "+": 0.6, "+2": 0.7}
_COST_BEHIND_A_TAKI = 0.5
_COST_IN_A_RUN = 0.1
_COST_OF_A_MISSED_CALL = 3
_ODDS_PER_TURN = 0.3
# A round's typical points for a loser, and their standard deviation.
_LOSER_POINTS = 30
_POINTS_DEVIATION = 45


def estimate_scores(table: Table, hands: Sequence[Sequence[Card]]) -> tuple[float, ...]:
    turns_needed = [_turns_to_shed(table, seat, hand) for seat, hand in enumerate(hands)]
    chances = _softmin(turns_needed, _ODDS_PER_TURN)
    if table.game.scoring == "pyramid" or table.game.rounds == 1:
        return chances
    expected = [
        total + chance * WINNER_POINTS + (1 - chance) * _LOSER_POINTS
        for total, chance in zip(table.points(), chances, strict=True)
    ]
    return _softmin(expected, 1 / (_POINTS_DEVIATION * sqrt(table.game.rounds - table.round + 1)))


def _turns_to_shed(table: Table, seat: int, hand: Sequence[Card]) -> float:
    """About how many turns a seat needs."""
    to_move = seat == table.player
    running = table.color if to_move and table.phase == "run" else None
    takis = {card.color for card in hand if card.face == "taki"}
    turns = 0.0
    for card in hand:
        if running and card.color == running:
            turns += _COST_IN_A_RUN
        elif card.color in takis:
            turns += _COST_BEHIND_A_TAKI
        else:
            turns += _CARD_COST.get(card.face, 1)
    if to_move:
        turns += table.debt - 0.5
    if table.uncalled and seat == (table.player if table.attacker is None else table.attacker):
        turns += _COST_OF_A_MISSED_CALL
    if table.attacker not in (None, seat):
        turns += 2
    if table.game.scoring == "pyramid":
        turns += sum(range(table.deals[seat]))
    return turns


def _softmin(costs: Sequence[float], sharpness: float) -> tuple[float, ...]:
    lowest = min(costs)
    weights = [exp((lowest - cost) * sharpness) for cost in costs]
    total = sum(weights)
    return tuple(weight / total for weight in weights)
