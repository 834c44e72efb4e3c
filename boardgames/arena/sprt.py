"""The sequential probability ratio test (SPRT), which stops a match once it is decided."""

from collections import Counter
from collections.abc import Mapping
from math import log, log1p
from typing import Any, Literal

import attrs

from boardgames.core.errors import OptionError
from boardgames.core.messages import quote

ERROR_RATE = 0.05
LLR_BOUND = log((1 - ERROR_RATE) / ERROR_RATE)
MAX_ELO = 1000
# Scores are counted in this many steps, so that memory and time stay bounded.
_STEPS = 720
_TOLERANCE = 1e-10


@attrs.frozen(kw_only=True)
class SprtResult:
    """How a sequential test of the first player's lead ended.

    Attributes:
        elo0: A lead that passes in only 5% of tests.
        elo1: A larger lead, which fails in only 5% of tests.
        llr: The log-likelihood ratio of `elo1` to `elo0`. The test stops at 2.94 or -2.94.
        verdict: `"pass"`, `"fail"`, or `None` if the games ran out first.
    """

    elo0: float
    elo1: float
    llr: float
    verdict: Literal["pass", "fail"] | None

    def __str__(self) -> str:
        return (
            f"SPRT of {self.elo0:g} against {self.elo1:g} Elo: {self.verdict or 'undecided'}, "
            f"LLR {self.llr:+z.2f} (bounds ±{LLR_BOUND:.2f})"
        )


def read_bounds(bounds: Any) -> tuple[float, float]:
    """Two leads in Elo, given as `"0,10"` or `(0, 10)`."""
    try:
        elo0, elo1 = map(float, bounds.split(",") if isinstance(bounds, str) else bounds)
        if -MAX_ELO <= elo0 < elo1 <= MAX_ELO:
            return elo0, elo1
    except (TypeError, ValueError, OverflowError):
        pass
    raise OptionError(
        f"sprt must be two leads in Elo from -{MAX_ELO} to {MAX_ELO}, the smaller first, "
        f"such as 0,10; not {quote(bounds)}"
    )


class Sprt:
    """A generalized SPRT: each hypothesis fixes the mean score, and the data give the rest.

    So it needs no model of draws, or of how the games of a pair depend on each other.
    """

    def __init__(self, elo0: float, elo1: float, seats: int = 2) -> None:
        self._means = [1 / (1 + max(seats - 1, 1) * 10 ** (-elo / 400)) for elo in (elo0, elo1)]
        self._counts: Counter[float] = Counter()
        self.result = SprtResult(elo0=elo0, elo1=elo1, llr=0.0, verdict=None)

    def add(self, score: float) -> None:
        """Count the mean score, from 0 to 1, of a pair of games or of a longer round."""
        self._counts[round(score * _STEPS) / _STEPS] += 1
        null, alternative = (_log_likelihood(self._counts, mean) for mean in self._means)
        llr = alternative - null
        verdict: Any = "pass" if llr >= LLR_BOUND else "fail" if llr <= -LLR_BOUND else None
        self.result = attrs.evolve(self.result, llr=llr, verdict=verdict)


def _log_likelihood(counts: Mapping[float, int], mean: float) -> float:
    """Up to a constant, that of the likeliest distribution on 0 to 1 that has this mean.

    It weighs each score by `1 / (1 + theta * (score - mean))`. Newton's method finds the Lagrange
    multiplier `theta`, with bisection where a step would leave its range.
    """
    low, theta, high = -1 / (1 - mean), 0.0, 1 / mean
    while high - low > _TOLERANCE:
        slope = curvature = 0.0
        for score, count in counts.items():
            term = (score - mean) / (1 + theta * (score - mean))
            slope += count * term
            curvature += count * term * term
        if slope * slope <= _TOLERANCE * curvature:
            break
        low, high = (theta, high) if slope > 0 else (low, theta)
        theta += slope / curvature
        if not low < theta < high:
            theta = (low + high) / 2
    return -sum(count * log1p(theta * (score - mean)) for score, count in counts.items())
