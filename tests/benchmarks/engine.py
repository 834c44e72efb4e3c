"""The Tak engine's speed and strength: `python -m tests.benchmarks.engine PART...`."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random

from boardgames.arena import match
from boardgames.tak import Tak, from_tps
from boardgames.tak.analysis import find_tinue
from boardgames.tak.engine._inputs import BASIC_INPUTS
from boardgames.tak.engine._network import Network
from boardgames.tak.engine.searcher import MEGABYTE, TABLE_MEGABYTES, Limits, Searcher
from boardgames.tak.engine.weights import shipped_network
from tests.benchmarks.measuring import peak_megabytes, rates, report, report_score

DATA = Path(__file__).parents[3] / "shared" / "data"
MIDDLE_GAME = "2,x5/x2,1,2,x2/x,2,1,1C,1,x/x,2,2C,12,1,x/x2,2,1,x2/x5,1 2 9"


def openings(size):
    if (book := DATA / f"openings-{size}x{size}.txt").exists():
        return book.read_text().splitlines()
    rng = Random(size)
    return [" ".join(rng.sample(Tak(size=size).squares, 4)) for _ in range(100)]


def basic(network):
    width, weights = network.width, network.weights
    kept = weights[: BASIC_INPUTS * width] + weights[network.input_count * width :]
    return Network(network.size, width, network.head_units, kept)


def speed():
    state = from_tps(MIDDLE_GAME, komi=2)

    def search(network):
        searcher = Searcher(state.game, network, TABLE_MEGABYTES * MEGABYTE)

        def work():
            list(searcher.deepen(state, Limits(seconds=0.5)))
            return searcher.search.nodes

        return work

    network = shipped_network(6)
    searches = {"shipped": search(network), "basic": search(basic(network)), "hand": search(None)}
    measured = rates(searches, rounds=5)
    report("Nodes a second with the shipped network", measured["shipped"])
    report("Without its move prior and tactical inputs", measured["basic"], at_least=1_500_000)
    report("Nodes a second with the hand-written estimate", measured["hand"])
    for nodes in (300_000, 3_000_000):
        code = (
            "from boardgames.tak import from_tps, analysis\n"
            f"analysis.best_lines(from_tps({MIDDLE_GAME!r}), 1, nodes={nodes})"
        )
        report(f"Peak MB of the process after {nodes:,} nodes", peak_megabytes(code))


def search_for(seconds, threads):
    state = from_tps(MIDDLE_GAME, komi=2)
    searcher = Searcher(state.game, shipped_network(6), TABLE_MEGABYTES * MEGABYTE, threads)
    list(searcher.deepen(state, Limits(seconds=seconds)))
    return searcher.nodes


def threads():
    with ProcessPoolExecutor(2) as pool:
        contenders = {
            "threads": lambda: search_for(1, 2),
            "processes": lambda: sum(pool.map(search_for, [1, 1], [1, 1])),
        }
        measured = rates(contenders)
    share = measured["threads"] / measured["processes"]
    report("Nodes of two threads, as a share of two processes'", share, at_least=0.9)
    players = [f"engine:time=0.015,table=8,threads={count}" for count in (2, 1)]
    game = Tak(size=6, komi=2, repetitions=3)
    result = match(game, players, games=200, seed=1, openings=openings(6))
    report_score("Two threads against one", result, interval_above=0.5)


def tinue():
    seconds = []
    for row in (DATA / "tinue.tsv").read_text().splitlines()[1:]:
        began = time.perf_counter()
        assert find_tinue(from_tps(row.split("\t")[2])).found
        seconds.append(time.perf_counter() - began)
    report(f"Slowest of {len(seconds)} forced roads, seconds", max(seconds), at_most=10)


def minimax():
    for size in range(4, 9):
        game, players = (
            Tak(size=size, repetitions=3),
            ["engine:time=0.02,table=1", "minimax:time=0.02"],
        )
        result = match(game, players, games=200, seed=1, openings=openings(size))
        report_score(f"{size}x{size} against minimax", result, at_least=0.95)


def levels():
    for lower, higher in pairwise(range(1, 11)):
        players = [f"engine:level={higher}", f"engine:level={lower}"]
        games = {8: 60, 9: 30, 10: 10}.get(higher, 200)
        result = match(Tak(repetitions=3), players, games=games, seed=1, openings=openings(5))
        report_score(f"Level {higher} against {lower}", result, interval_above=0.5)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, threads, tinue, minimax, levels)}
    for name in sys.argv[1:] or parts:
        parts[name]()
