"""How fast self-play and fitting are on 6x6, on one thread. Needs the extra `train`."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from boardgames.tak.engine.training.fitting import fit_network
from boardgames.tak.engine.training.selfplay import play_shard, self_play
from boardgames.tak.engine.training.settings import Settings
from boardgames.tak.engine.weights import shipped_network
from tests.benchmarks.measuring import peak_megabytes, rates, report

NETWORK = shipped_network(6)
FIT = """
from pathlib import Path
from tests.benchmarks.training import fit
fit([Path({path!r})] * {copies}, passes=1)
"""


def playing(nodes):
    numbers = count()
    return lambda: self_play(6, NETWORK, nodes, 1, next(numbers)).positions


def fit(shards, passes=3):
    return passes * fit_network(NETWORK, shards, 6, Settings(passes=passes), 1)[1].positions


def main():
    for nodes, rate in rates(
        {n: playing(n) for n in (500, 1500, 5000)}, seconds=2, rounds=3
    ).items():
        report(f"Positions a second of self-play at {nodes:,} nodes", rate)
    with TemporaryDirectory() as folder:
        (shard := Path(folder, "games.shard")).write_bytes(
            play_shard(6, NETWORK, 100, 1, range(100))
        )
        report("Positions a second of fitting", rates({0: lambda: fit([shard] * 30)}, rounds=3)[0])
        for copies in (100, 300):
            code = FIT.format(path=str(shard), copies=copies)
            report(f"Peak MB of a fit to {100 * copies:,} games", peak_megabytes(code))


if __name__ == "__main__":
    main()
