"""Processes that work for this one, and end with it."""

import atexit
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.optional import require_extra

EXIT_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def start_pool(size: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _serve_parent)


def end_pool(pool: ProcessPoolExecutor) -> None:
    """Without waiting for the work that is under way."""
    for worker in multiprocessing.active_children():
        worker.terminate()
    pool.shutdown()


def _serve_parent() -> None:
    """Set up a worker: it keeps off stdout, leaves Ctrl-C to its parent, and ends with it."""
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for ending in EXIT_SIGNALS:
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda *_: _leave())
    parent = multiprocessing.parent_process()
    assert parent

    def follow_parent() -> None:
        parent.join()
        _leave()

    Thread(target=follow_parent, daemon=True).start()


def _leave() -> None:
    # Ends the programs that players have started, which a plain exit from a thread would not.
    atexit._run_exitfuncs()
    os._exit(1)


_SECONDS_TO_CONNECT = 10


@contextmanager
def processes(jobs: int) -> Iterator[Executor]:
    pool = start_pool(jobs)
    try:
        yield pool
    except BaseException as error:
        end_pool(pool)
        if isinstance(error, BrokenExecutor):
            raise BoardGamesError("a process died in the middle of a game") from error
        raise
    finally:
        pool.shutdown()


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    require_extra("A cluster", "cluster", "distributed")
    from distributed import Client, KilledWorker
    from distributed.comm.addressing import get_address_host

    try:
        get_address_host(address)
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except ValueError as error:
        raise OptionError(f"cannot use the scheduler's address: {error}") from error
    with client:
        try:
            yield client.get_executor(pure=False)
        except CancelledError as error:
            raise BoardGamesError("the scheduler was lost in the middle of the match") from error
        except KilledWorker as error:
            raise BoardGamesError("several workers died while playing one game") from error
