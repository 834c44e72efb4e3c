"""A game clock with a Fischer increment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from boardgames.core.errors import OptionError
from boardgames.core.messages import quote

MAX_SECONDS = 10**9

# Each seat's seconds and the increment: as a pair, or as text such as "600+5".
TimeControl = str | tuple[float, float]


def check_seconds(name: str, seconds: Any, *, may_be_zero: bool = False) -> float:
    in_range = isinstance(seconds, int | float) and 0 <= seconds <= MAX_SECONDS
    if in_range and not isinstance(seconds, bool) and (seconds or may_be_zero):
        return float(seconds)
    lowest = "from 0" if may_be_zero else "above 0"
    raise OptionError(
        f"{name} must be a number {lowest}, up to {MAX_SECONDS:,}, not {quote(seconds)}"
    )


def read_time_control(control: TimeControl) -> tuple[float, float]:
    if isinstance(control, str):
        time, _, increment = control.partition("+")
        try:
            control = float(time), float(increment or 0)
        except ValueError:
            raise OptionError(f"write a clock as 60 or 600+5, not {quote(control)}") from None
    if not isinstance(control, tuple | list) or len(control) != 2:
        raise OptionError(f"a clock is text such as '600+5' or a pair, not {quote(control)}")
    seconds = check_seconds("a clock's time", control[0])
    return seconds, check_seconds("a clock's increment", control[1], may_be_zero=True)


class Clock:
    """Each seat's remaining seconds. It runs for at most one seat.

    Attributes:
        running: That seat, if any.
    """

    def __init__(self, left: Sequence[float], increment: float) -> None:
        self._left, self.increment = list(left), increment
        self.running: int | None = None
        self._started = 0.0
        self._paused_at: float | None = None

    def _now(self) -> float:
        return perf_counter() if self._paused_at is None else self._paused_at

    def start(self, seat: int | None) -> None:
        """Stop the running seat's time, and start another's. `None` only stops it."""
        if self.running is not None:
            self._left[self.running] = self.left(self.running)
        self.running, self._started = seat, self._now()

    def elapsed(self) -> float:
        """The seconds since the last `start`, less the pauses."""
        return self._now() - self._started

    def left(self, seat: int) -> float:
        return max(self._left[seat] - (self.elapsed() if seat == self.running else 0), 0.0)

    def end_turn(self) -> None:
        """Stop the running seat's time, and add its increment."""
        if (seat := self.running) is not None:
            self.start(None)
            self._left[seat] += self.increment

    def take_back(self, movers: Sequence[int]) -> None:
        """Remove the increments of these seats' moves, but not so that a flag falls at once."""
        self.start(None)
        for seat in movers:
            left = self._left[seat]
            self._left[seat] = max(left - self.increment, min(left, self.increment))

    @contextmanager
    def paused(self) -> Iterator[None]:
        outer, paused_at = self._paused_at, self._now()
        self._paused_at = paused_at
        try:
            yield
        finally:
            if outer is None:
                self._started += perf_counter() - paused_at
            self._paused_at = outer
