"""Calls with a deadline: interrupted by a signal on the main thread, else run by a watchdog."""

import signal
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread, current_thread, get_ident, main_thread
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")

# Windows delivers Ctrl-C only between waits.
_LONGEST_WAIT = 0.25
_SECONDS_BETWEEN_SIGNALS = 0.05


class DeadlineError(Exception):
    """A bot did not return in time. The message is the cause of its forfeit."""


class _Interruption(BaseException):
    """Like Ctrl-C, it passes through `except Exception`."""


def can_interrupt() -> bool:
    return hasattr(signal, "pthread_kill") and current_thread() is main_thread()


def call_until(function: Callable[[], T], time_left: Callable[[], float]) -> T:
    """Call on this thread, since the function may use signals or objects that are bound to it.

    SIGURG interrupts it, which leaves SIGALRM to the function, and is harmless if it comes late.
    """
    caller, done, is_running, interruptions = sys._getframe(), Event(), False, 0

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal interruptions
        if not is_running or frame is caller or time_left() > 0:
            return
        interruptions += 1
        if interruptions > 1:  # It was caught, so raise it again from within the `except` clause.
            sys.settrace(lambda *_: None)
            while frame is not None and frame is not caller:
                frame.f_trace, frame = _interrupt_at_next_line, frame.f_back
        raise _Interruption

    def watch(thread: int) -> None:
        while not done.wait(min(max(time_left(), _SECONDS_BETWEEN_SIGNALS), _LONGEST_WAIT)):
            if time_left() <= 0:
                signal.pthread_kill(thread, signal.SIGURG)

    tracer, handler = sys.gettrace(), signal.signal(signal.SIGURG, interrupt)
    try:
        Thread(target=watch, args=(get_ident(),), daemon=True).start()
        is_running = True
        result = function()
    except _Interruption:
        raise DeadlineError from None
    finally:
        is_running = False
        signal.signal(signal.SIGURG, signal.SIG_DFL if handler is None else handler)
        done.set()
        if interruptions > 1:
            sys.settrace(tracer)
    if time_left() <= 0:
        raise DeadlineError
    return result


def _interrupt_at_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise _Interruption
    return _interrupt_at_next_line


class Watchdog:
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

        # This thread takes one too. Until some thread does, CPython 3.11 keeps a flag set that
        # hangs all traced code, as under coverage, and a blocked thread may never take its own.
        with suppress(_Interruption):
            for ident in (self._thread.ident or 0, get_ident()):
                exception = ctypes.py_object(_Interruption)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(ident), exception)
        self.close()


def _serve(calls: SimpleQueue[Any], results: SimpleQueue[Any]) -> None:
    with suppress(_Interruption):
        while (call := calls.get()) is not None:
            try:
                results.put((call(), None))
            except BaseException as error:
                results.put((None, error))
            del call  # Or an idle thread would keep its owner alive.
