"""Estimates with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

import attrs

Z_95 = 1.959964


@attrs.frozen
class Estimate:
    """A measured value, and the ends of its 95% confidence interval."""

    value: float
    low: float
    high: float


def mean_of(samples: Sequence[float]) -> Estimate:
    """The mean of two or more independent samples."""
    mean, margin = fmean(samples), Z_95 * stdev(samples) / sqrt(len(samples))
    return Estimate(mean, mean - margin, mean + margin)


def rate_of(rate: float, trials: float) -> Estimate:
    """Wilson's interval, which stays honest at rates near 0 and 1."""
    spread = Z_95**2 / trials
    center = (rate + spread / 2) / (1 + spread)
    margin = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return Estimate(
        rate, max(0.0, min(rate, center - margin)), min(1.0, max(rate, center + margin))
    )
