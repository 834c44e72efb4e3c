"""Estimates with 95% confidence intervals."""

from collections.abc import Sequence
from math import inf, log10, sqrt
from statistics import NormalDist, fmean, stdev

import attrs

Z_95 = NormalDist().inv_cdf(0.975)


@attrs.frozen
class Estimate:
    """A measured value with its 95% confidence interval. `f"{estimate:.1%}"` shows all three.

    Attributes:
        value: What was measured.
        low: The interval's lower end.
        high: Its upper end.
    """

    value: float
    low: float
    high: float

    def __format__(self, form: str) -> str:
        form = form or ".3g"
        return f"{self.value:{form}} ({self.low:{form}} to {self.high:{form}})"


def mean_of(samples: Sequence[float]) -> Estimate:
    """The mean of two or more independent samples."""
    mean, margin = fmean(samples), Z_95 * stdev(samples) / sqrt(len(samples))
    return Estimate(mean, mean - margin, mean + margin)


def rate_of(rate: float, traces: float) -> Estimate:
    """Wilson's score interval, which keeps its coverage at rates near 0 and 1."""
    spread = Z_95**2 / traces
    center = (rate + spread / 2) / (1 + spread)
    margin = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return Estimate(
        rate, max(0.0, min(rate, center - margin)), min(1.0, max(rate, center + margin))
    )


def rate_of_groups(total: float, squares: float, groups: int) -> Estimate:
    """A rate from independent groups of games, given the sum of their rates and of the squares.

    Draws and repeated deals make groups scatter less than coin flips do, which narrows the
    interval. One more group with the widest possible scatter keeps equal ones from closing it.
    """
    rate = min(max(total / groups, 0.0), 1.0)
    max_variance = rate * (1 - rate)
    if max_variance < 1e-12:
        return rate_of(round(rate), groups)
    variance = (max(squares - total * rate, 0) + max_variance) / groups
    return rate_of(rate, groups * max_variance / variance)


def elo_of(score: Estimate, seats: int) -> Estimate:
    """The lead over the opponents that gives this score. 400 points are ten times the wins."""

    def lead(share: float) -> float:
        if 0 < share < 1:
            return 400 * log10(max(seats - 1, 1) * share / (1 - share))
        return inf if share else -inf

    return Estimate(lead(score.value), lead(score.low), lead(score.high))
