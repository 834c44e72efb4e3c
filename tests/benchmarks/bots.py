"""The strength of the shared players and of Taki's bots."""

import time

import boardgames as bg
from boardgames.arena import match
from boardgames.arena.executors import processes
from boardgames.taki import Taki
from boardgames.taki.bots import PlannerPlayer
from tests.benchmarks.measuring import report, report_score


def taki(seats):
    return Taki(seats=seats, rounds=1, last_card="auto", free_draw=False)


class Timed:
    def __init__(self):
        self.seconds = []

    def choose(self, view, context):
        began = time.perf_counter()
        move = PlannerPlayer().choose(view, context)
        self.seconds.append(time.perf_counter() - began)
        return move


def main(pool):
    def rate(game, player, opponent, games, at_least=None):
        result = match(game, [player, opponent], games=games, seed=1, executor=pool)
        label = f"{type(game).__name__}, {game.seats} seats: {player} against {opponent}"
        report_score(label, result, at_least=at_least, interval_above=1 / game.seats)

    rate(taki(2), "planner", "random", 2_000, at_least=0.68)
    rate(taki(4), "planner", "random", 2_000, at_least=0.43)
    rate(taki(2), "planner", "heuristic", 3_000)
    rate(taki(4), "planner", "heuristic", 2_000)
    rate(taki(2), "heuristic", "random", 2_000)
    for player in ("minimax:depth=2", "mcts:iterations=100"):
        for name in ("tak", "tapatan", "achi"):
            rate(bg.load(name), player, "random", 40)
        rate(taki(2), player, "random", 200)
    timed = Timed()
    for seed in range(50):
        bg.play(taki(4), [timed] * 4, seed=seed)
    report("planner, mean seconds a move", sum(timed.seconds) / len(timed.seconds))
    report("planner, slowest move", max(timed.seconds), at_most=0.2)


if __name__ == "__main__":
    with processes(2) as executor:
        main(executor)
