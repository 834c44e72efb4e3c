"""Telling a request to end the program from a failure of the code that it interrupts."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

EXIT_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

_received: list[int] = []


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into `SystemExit`, so that games are saved and bots are closed."""

    def handle(number: int, frame: object) -> None:
        _received.append(number)
        exit_if_signaled()

    # Under nohup, SIGHUP stays ignored.
    numbers = [one for one in EXIT_SIGNALS if signal.getsignal(one) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, handle)
    try:
        yield
    finally:
        _received.clear()
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def exit_if_signaled() -> None:
    """Call this after a user's code, which may have swallowed the handler's exception."""
    if _received:
        sys.exit(128 + _received[0])


def reraise_interruption(error: BaseException) -> None:
    """Raise the Ctrl-C, or the exception of a program's signal handler, that led to this error."""
    from traceback import walk_tb

    exit_if_signaled()
    handlers = map(signal.getsignal, (signal.SIGINT, *EXIT_SIGNALS))
    codes = [getattr(handler, "__code__", None) for handler in handlers]
    for one in filter(None, (error, error.__context__)):
        from_handler = any(frame.f_code in codes for frame, _ in walk_tb(one.__traceback__))
        if from_handler or isinstance(one, KeyboardInterrupt):
            raise one
