"""Calling the bots of one game. Under a time limit they run on a watchdog thread."""

import weakref
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from contextvars import copy_context
from functools import partial
from math import inf
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from boardgames.core.clock import Clock
from boardgames.core.player import Context, Player, close, close_quietly, warm_up
from boardgames.core.protocol import Game, View

T = TypeVar("T")

OUT_OF_TIME = "ran out of time"
# Under a time limit, the seconds for a bot's `warm_up` or `close`.
SET_UP_SECONDS = 60
# A bot that was abandoned in mid-move may hold what its `close` waits for.
_SECONDS_TO_CLOSE_ABANDONED = 2
# Windows delivers Ctrl-C only between waits.
_LONGEST_WAIT = 0.25


class DeadlineError(Exception):
    """A bot did not return in time. The message is the cause of its forfeit."""


class BotRunner:
    """Without a time limit, bots run on the caller's thread, at no cost."""

    def __init__(self, game: Game[Any], clock: Clock, move_timeout: float) -> None:
        self._game, self._clock, self._timeout = game, clock, move_timeout
        self._is_timed = min(clock.left(0), move_timeout) < inf
        self._watchdog: _Watchdog | None = None
        self._warm_seats: set[int] = set()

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
            if isinstance(error, DeadlineError):
                too_long = f"took more than {self._timeout:g} s for a move"
                raise DeadlineError(too_long if clock.left(seat) else OUT_OF_TIME) from None
            raise

    def close(self, bots: Iterable[Player], *, raise_errors: bool) -> None:
        """Close each bot, even if another raises."""
        abandoned = self._watchdog is not None and not self._watchdog.close.alive
        seconds = _SECONDS_TO_CLOSE_ABANDONED if abandoned else SET_UP_SECONDS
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
        if self._watchdog is None or not self._watchdog.close.alive:
            self._watchdog = _Watchdog()
        return self._watchdog.call(function, time_left)

    def _call_off_the_clock(self, function: Callable[[], object], seconds: float) -> None:
        self._clock.start(None)
        try:
            self._call(function, lambda: seconds - self._clock.elapsed())
        except DeadlineError:
            raise DeadlineError(f"took more than {seconds:g} s to get ready") from None


class _Watchdog:
    """Runs calls one at a time, all on one daemon thread, which ends when this is dropped."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[Callable[[], Any] | None] = SimpleQueue()
        self._results: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
        self._thread = Thread(target=_serve, args=(self._calls, self._results), daemon=True)
        self._thread.start()
        self.close = weakref.finalize(self, self._calls.put, None)

    def call(self, function: Callable[[], T], time_left: Callable[[], float]) -> T:
        """The function's result or exception. If the wait ends first, this watchdog is closed."""
        self._calls.put(partial(copy_context().run, function))
        try:
            value, error = self._wait(time_left)
        except BaseException:
            self._abandon()
            raise
        if error is not None:
            raise error
        if time_left() <= 0:  # Compiled code can hold the interpreter lock past the deadline.
            raise DeadlineError
        result: T = value
        return result

    def _wait(self, time_left: Callable[[], float]) -> tuple[Any, BaseException | None]:
        while (left := time_left()) > 0:
            with suppress(Empty):
                return self._results.get(timeout=min(left, _LONGEST_WAIT))
        raise DeadlineError

    def _abandon(self) -> None:
        """A thread cannot be killed, but an exception stops it from spinning in Python code."""
        import ctypes

        ident = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))
        self.close()


def _serve(calls: SimpleQueue[Any], results: SimpleQueue[Any]) -> None:
    with suppress(SystemExit):
        while (call := calls.get()) is not None:
            try:
                results.put((call(), None))
            except BaseException as error:
                results.put((None, error))
            del call  # Or an idle thread would keep its owner alive.
