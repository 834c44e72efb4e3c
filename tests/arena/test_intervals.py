"""The intervals against simulated matches whose true odds are known."""

from math import log10
from random import Random

import pytest

import boardgames as bg
from boardgames.arena.runner import GameResult
from boardgames.arena.schedule import MatchConfig, Schedule
from boardgames.arena.standings import Tally
from tests.games import Nim

MATCHES = 400


def simulated(rng, strengths, games, draws, luck):
    """`luck` is how often a deal hands the win to one seat, whoever sits there."""
    seats, names = len(strengths), tuple(map(str, strengths))
    config = MatchConfig(
        game=Nim(seats=seats), players=names, names=names, seed=0, clock=None, max_moves=0
    )
    schedule = Schedule(config, [])
    tally = Tally(schedule)
    for number in range(games):
        if number % seats == 0:
            lucky = [rng.randrange(seats)] if rng.random() < luck else None
        odds = [strengths[entrant] for entrant in schedule.lineups[number % seats]]
        winners = range(seats) if rng.random() < draws else lucky or rng.choices(range(seats), odds)
        tally.add(GameResult(number, bg.Outcome.shared_by(winners, seats, "end"), None))
    return tally.result().players[0]


@pytest.mark.parametrize(
    ("strengths", "games", "draws", "luck"),
    [
        ((1, 1), 20, 0, 0),
        ((2, 1), 100, 0, 0),
        ((30, 1), 60, 0, 0),
        ((2, 1), 100, 0.5, 0),
        ((3, 1), 100, 0, 0.6),
        ((2, 1, 1, 1), 120, 0, 0.3),
    ],
)
def test_about_95_in_100_intervals_hold_the_truth(strengths, games, draws, luck):
    rng, seats = Random(1), len(strengths)
    skill = (1 - draws) * (1 - luck)
    score = skill * strengths[0] / sum(strengths) + (1 - skill) / seats
    elo = 400 * log10((seats - 1) * score / (1 - score))
    standings = [simulated(rng, strengths, games, draws, luck) for _ in range(MATCHES)]
    assert (
        0.92 <= sum(one.score.low <= score <= one.score.high for one in standings) / MATCHES < 0.99
    )
    assert 0.92 <= sum(one.elo.low <= elo <= one.elo.high for one in standings) / MATCHES < 0.99


def test_ten_times_the_wins_are_400_points():
    assert simulated(Random(1), (10, 1, 1), 9_000, 0, 0).elo.value == pytest.approx(400, abs=15)
