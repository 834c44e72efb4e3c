"""The sequential test's error rates, in simulated matches."""

from random import Random
from statistics import fmean

from tests.arena.simulated import simulated_test
from tests.benchmarks.measuring import report

TESTS = 2_000
# The bounds, the share of draws, and how far openings favor one color.
CASES = [((0, 15), 0.03, 0.2), ((0, 30), 0, 0), ((0, 30), 0.6, 0.1), ((-50, 50), 0.03, 0.2)]


def main():
    for bounds, draws, bias in CASES:
        print(f"{TESTS:,} tests of {bounds} at each bound, {draws:.0%} draws, a bias of {bias}")
        for lead, wrong in zip(bounds, ("pass", "fail"), strict=True):
            rng = Random(lead)
            tests = [simulated_test(rng, lead, bounds, draws, bias) for _ in range(TESTS)]
            verdicts, games = zip(*tests, strict=True)
            report(f"  Share that {wrong} at a lead of {lead}", verdicts.count(wrong) / TESTS)
            report("  Games on average", fmean(games))


if __name__ == "__main__":
    main()
