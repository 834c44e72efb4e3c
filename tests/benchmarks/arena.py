"""How matches scale with processes and with games."""

import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.measuring import peak_megabytes, report

MATCH = [sys.executable, "-m", "boardgames", "match", "tak", "--json", "--seed", "1"]
PLAYERS = ["-p", "minimax:depth=1", "-p", "random"]
GAMES = 6_000
ROUNDS = 5


def games_a_second(jobs, commands=1):
    """Start-up included."""
    command = [*MATCH, *PLAYERS, f"--games={GAMES // commands}", f"--jobs={jobs}"]
    began = time.perf_counter()
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(commands)]
    assert not any(process.wait() for process in running)
    return GAMES / (time.perf_counter() - began)


def main():
    # In turns, since a machine's speed drifts by more than the difference that is sought.
    rounds = [
        (games_a_second(1), games_a_second(2), games_a_second(1, commands=2)) for _ in range(ROUNDS)
    ]
    one, two, apart = map(median, zip(*rounds, strict=True))
    report("Games a second, one process", one)
    report("Games a second, two processes", two)
    report("Two / one", two / one, at_least=1.7)
    report("The machine's own gain: two separate commands / one", apart / one)
    peaks = []
    for games in (10_000, 100_000):
        command = f"match tak --size 3 -p random -p random --games {games} --jobs 2".split()
        peaks.append(
            peak_megabytes(f"import boardgames.cli.app as c; c.main({command}, standalone_mode=0)")
        )
        report(f"Peak MB for {games:,} games", peaks[-1])
    report("Growth", peaks[1] / peaks[0], at_most=1.1)


if __name__ == "__main__":
    main()
