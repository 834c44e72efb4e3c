"""How matches scale with processes and with games."""

import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.measuring import peak_megabytes, report

MATCH = [sys.executable, "-m", "boardgames", "match", "tak", "--json", "--seed", "1"]
PLAYERS = ["-p", "minimax:depth=1", "-p", "random"]
GAMES = 2_000


def games_a_second(jobs):
    """Start-up included."""
    began = time.perf_counter()
    subprocess.check_output([*MATCH, *PLAYERS, f"--games={GAMES}", f"--jobs={jobs}"])
    return GAMES / (time.perf_counter() - began)


def main():
    samples = [(games_a_second(1), games_a_second(2)) for _ in range(3)]
    one, two = map(median, zip(*samples, strict=True))
    report("Games a second, one process", one)
    report("Games a second, two processes", two)
    report("Two / one", two / one, at_least=1.7)
    peaks = []
    for games in (10_000, 100_000):
        command = f"match tak --size 3 -p random -p random --games {games} --jobs 2 --json".split()
        peaks.append(
            peak_megabytes(f"import boardgames.cli as c; c.main({command}, standalone_mode=0)")
        )
        report(f"Peak MB for {games:,} games", peaks[-1])
    report("Growth", peaks[1] / peaks[0], at_most=1.1)


if __name__ == "__main__":
    main()
