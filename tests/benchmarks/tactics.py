"""How many forced roads the engine finds. With `make`, this writes the positions anew.

Each is the first position, in the last plies of a self-play game, where the depth-first prover
finds a road by unbroken threats. Only roads of 7 to 15 plies are kept.
"""

import sys
from itertools import count, islice
from pathlib import Path

from boardgames.tak import Tak, from_tps
from boardgames.tak.engine.searcher import Limits, Searcher
from boardgames.tak.engine.tinue_solver import TinueSolver
from boardgames.tak.engine.training.selfplay import self_play
from boardgames.tak.engine.weights import shipped_network
from boardgames.tak.moves import move_table
from tests.benchmarks.measuring import report

POSITIONS = Path(__file__).with_suffix(".tsv")
PER_SIZE, LAST_PLIES, PROOF_NODES = 40, 4, 100_000


def long_roads(size):
    for number in count():
        game = self_play(size, shipped_network(size), 500, 1, number)
        states = [Tak(size=size, komi=game.komi).start()]
        for code in game.moves:
            states.append(states[-1].apply(move_table(size).move(code)))
        for state in states[-LAST_PLIES:]:
            if state.is_terminal():
                break
            if road := TinueSolver(state, 16).limited(PROOF_NODES).quickest(state, 15, 0):
                if road[0] >= 7:
                    yield f"{state.tps()}\t{game.komi:g}\t{road[0]}\n"
                break


def positions():
    rows = (line.split("\t") for line in POSITIONS.read_text().splitlines()[1:])
    return [(from_tps(tps, komi=float(komi)), int(plies)) for tps, komi, plies in rows]


def sees_the_win(state, nodes):
    *_, (best,) = Searcher.with_shipped_network(state.game).deepen(state, Limits(nodes=nodes))
    return best.score > 0 and best.ends_in is not None


if __name__ == "__main__":
    if sys.argv[1:] == ["make"]:
        rows = [row for size in (5, 6) for row in islice(long_roads(size), PER_SIZE)]
        POSITIONS.write_text("".join(["tps\tkomi\tplies\n", *rows]))
    states = [state for state, _ in positions()]
    for nodes in (20_000, 200_000):
        found = [sees_the_win(state, nodes) for state in states]
        report(f"Share of {len(found)} roads found in {nodes:,} nodes", sum(found) / len(found))
