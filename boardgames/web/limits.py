"""The server's limits, and a token-bucket rate limiter."""

from collections import OrderedDict
from time import monotonic

from boardgames.core.errors import BoardGamesError

MAX_MESSAGE_BYTES = 256 * 1024
MAX_NAME_CHARS = 30
MAX_MOVES = 5_000
MAX_TABLES = 5_000
MAX_STUDIES, MAX_CHAPTERS = 5_000, 200
# With their branches: of one game in a study, and of all that are pasted at once.
MAX_CHAPTER_MOVES, MAX_PASTED_MOVES = 10_000, 50_000
MAX_CHAPTER_CHARS = 1_000_000
MAX_VIEWERS_PER_LINK = 50
MAX_VIEWERS = 900
MAX_LINKS = 100
MAX_NOTICES = 50
MAX_BOTS = 64
BOT_SECONDS = 30
RATE_LIMIT, BURST_REQUESTS = 30, 300
# A page that sends no heartbeat for this long has lost its network, though its stream seems open.
SILENT_SECONDS = 15
# After this long without a page, or on turn without a move, others may give a seat away.
AWAY_SECONDS, IDLE_SECONDS = 30, 300
SECONDS_BETWEEN_ROUNDS = 20

_MAX_CALLERS = 20_000


class HTTPError(BoardGamesError):
    """A request that changes nothing, with its HTTP status."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class RateLimit:
    def __init__(self) -> None:
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, caller: str) -> None:
        now = monotonic()
        left, then = self._buckets.pop(caller, (BURST_REQUESTS, now))
        left = min(left + (now - then) * RATE_LIMIT, BURST_REQUESTS)
        self._buckets[caller] = left - (left >= 1), now
        if len(self._buckets) > _MAX_CALLERS:
            self._buckets.popitem(last=False)
        if left < 1:
            raise HTTPError(429, f"too many requests; the limit is {RATE_LIMIT} a second")
