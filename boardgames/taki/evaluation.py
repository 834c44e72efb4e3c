"""A quick guess at who will win, for search."""

from collections.abc import Sequence
from math import exp, sqrt

from boardgames.taki.cards import Card
from boardgames.taki.referee import WINNER_POINTS
from boardgames.taki.table import Table

# What a card costs, in turns, to be rid of. An ordinary one costs 1.
_BURDEN = {"king": -0.2, "super": -0.1, "color": 0.1, "breaker": 0.8, "+": 0.6, "+2": 0.7}
_BURDEN_BEHIND_A_TAKI = 0.5
_BURDEN_IN_A_RUN = 0.1
_BURDEN_OF_A_MISSED_CALL = 3
_ODDS_PER_TURN = 0.3
# What a round's loser typically adds, and how widely one round's points scatter.
_LOSER_POINTS = 30
_POINTS_SCATTER = 45


def estimate_scores(table: Table, hands: Sequence[Sequence[Card]]) -> tuple[float, ...]:
    burdens = [_burden(table, seat, hand) for seat, hand in enumerate(hands)]
    chances = _softmin(burdens, _ODDS_PER_TURN)
    if table.game.scoring == "pyramid" or table.game.rounds == 1:
        return chances
    expected = [
        total + chance * WINNER_POINTS + (1 - chance) * _LOSER_POINTS
        for total, chance in zip(table.points(), chances, strict=True)
    ]
    return _softmin(expected, 1 / (_POINTS_SCATTER * sqrt(table.game.rounds - table.round + 1)))


def _burden(table: Table, seat: int, hand: Sequence[Card]) -> float:
    """About how many turns a seat needs."""
    to_move = seat == table.player
    running = table.color if to_move and table.phase == "run" else None
    takis = {card.color for card in hand if card.face == "taki"}
    burden = 0.0
    for card in hand:
        if running and card.color == running:
            burden += _BURDEN_IN_A_RUN
        elif card.color in takis:
            burden += _BURDEN_BEHIND_A_TAKI
        else:
            burden += _BURDEN.get(card.face, 1)
    if to_move:
        burden += table.debt - 0.5
    if table.uncalled and seat == (table.player if table.attacker is None else table.attacker):
        burden += _BURDEN_OF_A_MISSED_CALL
    if table.attacker not in (None, seat):
        burden += 2
    if table.game.scoring == "pyramid":
        burden += sum(range(table.deals[seat]))
    return burden


def _softmin(costs: Sequence[float], sharpness: float) -> tuple[float, ...]:
    lowest = min(costs)
    weights = [exp((lowest - cost) * sharpness) for cost in costs]
    total = sum(weights)
    return tuple(weight / total for weight in weights)
