"""Calling the bots of one game, and giving up on one that passes its time limit."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from typing import Any, TypeVar

from boardgames.core.clock import Clock
from boardgames.core.deadlines import DeadlineError, Watchdog, call_until, can_interrupt
from boardgames.core.player import Context, Player, close, close_quietly, warm_up
from boardgames.core.protocol import Game, View

T = TypeVar("T")

OUT_OF_TIME = "ran out of time"
# Under a time limit, the seconds for a bot's `warm_up` or `close`.
SET_UP_SECONDS = 60
# A bot that was abandoned in mid-move may hold what its `close` waits for.
_SECONDS_TO_CLOSE_ABANDONED = 2


class BotRunner:
    """Bots run on the caller's thread, unless a time limit needs a watchdog."""

    def __init__(self, game: Game[Any], clock: Clock, move_timeout: float) -> None:
        self._game, self._clock, self._timeout = game, clock, move_timeout
        self._is_timed = min(clock.left(0), move_timeout) < inf
        self._watchdog: Watchdog | None = None
        self._warm_seats: set[int] = set()
        self._has_abandoned = False

    def ask(self, bot: Player, view: View[Any], context: Context) -> Any:
        """The bot's answer, not yet checked. Its clock is left running."""
        if not self._is_timed:
            return bot.choose(view, context)
        seat, clock = view.player, self._clock
        if seat not in self._warm_seats:
            self._warm_seats.add(seat)
            self._call_off_the_clock(partial(warm_up, bot, self._game), SET_UP_SECONDS)

        def time_left() -> float:
            return min(clock.left(seat), self._timeout - clock.elapsed())

        clock.start(seat)
        try:
            return self._call(partial(bot.choose, view, context), time_left)
        except BaseException as error:
            context.stop.set()
            self._has_abandoned = True
            if isinstance(error, DeadlineError):
                too_long = f"took more than {self._timeout:g} s for a move"
                raise DeadlineError(too_long if clock.left(seat) else OUT_OF_TIME) from None
            raise

    def close(self, bots: Iterable[Player], *, raise_errors: bool) -> None:
        """Close each bot, even if another raises."""
        seconds = _SECONDS_TO_CLOSE_ABANDONED if self._has_abandoned else SET_UP_SECONDS
        self._warm_seats.clear()
        with ExitStack() as stack:
            stack.callback(self._drop_watchdog)
            for bot in bots:
                stack.callback(self._close_one, bot, seconds, raise_errors)

    def _drop_watchdog(self) -> None:
        if self._watchdog is not None:
            self._watchdog.close()
        self._watchdog = None

    def _close_one(self, bot: Player, seconds: float, raise_errors: bool) -> None:
        release = partial(close if raise_errors else close_quietly, bot)
        if self._is_timed and hasattr(bot, "close"):
            with suppress(DeadlineError):
                self._call_off_the_clock(release, seconds)
        else:
            release()

    def _call(self, function: Callable[[], T], time_left: Callable[[], float]) -> T:
        if can_interrupt():
            return call_until(function, time_left)
        if self._watchdog is None or not self._watchdog.close.alive:
            self._watchdog = Watchdog()
        return self._watchdog.call(function, time_left)

    def _call_off_the_clock(self, function: Callable[[], object], seconds: float) -> None:
        self._clock.start(None)
        try:
            self._call(function, lambda: seconds - self._clock.elapsed())
        except DeadlineError:
            raise DeadlineError(f"took more than {seconds:g} s to get ready") from None
