"""Processes that work for this one, and end with it."""

import atexit
import multiprocessing
import os
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from threading import Thread

ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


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
    for ending in ENDING_SIGNALS:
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
