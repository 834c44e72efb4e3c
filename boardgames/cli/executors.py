"""Where a command's games are played: here, in other processes, or on a cluster."""

import atexit
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from boardgames.core.errors import BoardGamesError, OptionError, require_extra

_SECONDS_TO_CONNECT = 10


def serve_parent() -> None:
    """Set up a worker: it keeps off stdout, leaves Ctrl-C to its parent, and ends with it."""
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: _leave())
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


@contextmanager
def processes(jobs: int) -> Iterator[Executor]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), serve_parent)
    try:
        yield pool
    except BaseException as error:
        for worker in multiprocessing.active_children():
            worker.terminate()
        if isinstance(error, BrokenExecutor):
            raise BoardGamesError("a process died in the middle of a game") from error
        raise
    finally:
        pool.shutdown()


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    require_extra("A cluster", "cluster", "distributed")
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except ValueError as error:
        raise OptionError(f"cannot use the scheduler's address: {error}") from error
    with client:
        try:
            yield client.get_executor(pure=False)
        except KilledWorker as error:
            raise BoardGamesError("several workers died while playing one game") from error
