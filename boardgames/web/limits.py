"""What the server refuses, and how it says so."""

from collections import OrderedDict
from time import monotonic

from boardgames.core.errors import BoardGamesError

LARGEST_MESSAGE = 256 * 1024
LONGEST_NAME = 30
MOST_MOVES = 5_000
MOST_TABLES = 5_000
MOST_VIEWERS_OF_A_LINK = 50
MOST_VIEWERS = 900
REQUESTS_A_SECOND, REQUESTS_IN_A_BURST = 30, 300

_CALLERS_REMEMBERED = 20_000


class RefusalError(BoardGamesError):
    """A request that changes nothing, with its HTTP status."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class RateLimit:
    def __init__(self) -> None:
        self._allowances: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, caller: str) -> None:
        now = monotonic()
        left, then = self._allowances.pop(caller, (REQUESTS_IN_A_BURST, now))
        left = min(left + (now - then) * REQUESTS_A_SECOND, REQUESTS_IN_A_BURST)
        self._allowances[caller] = left - (left >= 1), now
        if len(self._allowances) > _CALLERS_REMEMBERED:
            self._allowances.popitem(last=False)
        if left < 1:
            raise RefusalError(429, f"too many requests; the limit is {REQUESTS_A_SECOND} a second")
