"""What the benchmarks share."""

import subprocess
import sys
import time
from statistics import median


def rates(contenders, seconds=0.5, rounds=7):
    """Each contender's median units a second. A contender does some work and returns its units.

    They take turns, so that a slow spell of the machine falls on all of them.
    """
    samples = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, work in contenders.items():
            start, units = time.perf_counter(), 0
            while (elapsed := time.perf_counter() - start) < seconds:
                units += work()
            samples[name].append(units / elapsed)
    return {name: median(values) for name, values in samples.items()}


def report(label, value, *, at_least=None, at_most=None):
    """Print a figure, and whether it meets its target."""
    verdict = ""
    if at_least is not None:
        verdict = f"target >= {at_least}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"target <= {at_most}: {'met' if value <= at_most else 'MISSED'}"
    number = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3f}"
    print(f"{label:58}{number:>14}  {verdict}".rstrip(), flush=True)


def report_score(label, result, *, at_least=None, interval_above=None):
    """Print the first player's score in a match, with its interval."""
    first = result.players[0]
    score, verdicts = first.score, []
    if at_least is not None:
        verdicts.append(f"target >= {at_least}: {'met' if score.value >= at_least else 'MISSED'}")
    if interval_above is not None:
        verdicts.append("clearly ahead" if score.low > interval_above else "NOT CLEARLY AHEAD")
    verdicts += [f"{one.name} forfeited {one.forfeits}" for one in result.players if one.forfeits]
    figures = f"{score:.1%} of {result.games:,}"
    print(f"{label:58}{figures}  {', '.join(verdicts)}".rstrip(), flush=True)


def peak_megabytes(code):
    """The most memory that a new Python process holds while it runs this code. Needs Linux."""
    peak = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    return (
        int(subprocess.check_output([sys.executable, "-c", f"{code}\n{peak}"]).split()[-1]) / 1024
    )
