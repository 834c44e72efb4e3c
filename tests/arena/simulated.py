"""Sequential tests of players whose true lead is known."""

from random import Random

from boardgames.arena.sprt import Sprt


def simulated_test(rng: Random, lead, bounds, draws=0.0, bias=0.0):
    """The verdict and the games. Each opening adds up to `bias` to one color's chance."""
    mean, test, games = 1 / (1 + 10 ** (-lead / 400)), Sprt(*bounds), 0
    while not test.result.verdict:
        edge = rng.uniform(-bias, bias)
        test.add((_game(rng, mean + edge, draws) + _game(rng, mean - edge, draws)) / 2)
        games += 2
    return test.result.verdict, games


def _game(rng, mean, draws):
    wins = mean - draws / 2
    assert 0 <= wins <= 1 - draws
    roll = rng.random()
    return 1 if roll < wins else 0.5 if roll < wins + draws else 0
