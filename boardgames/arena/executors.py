"""Executors for playing many games: processes on this machine, or a Dask cluster."""

import pickle
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    wait,
)
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import islice
from threading import Event, Thread
from typing import Any, TypeVar

from boardgames.arena.workers import start_pool
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import describe_error
from boardgames.core.optional import require_extra

T = TypeVar("T")

MAX_JOBS = 256
_MAX_PENDING_CALLS = 256
_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 1


def results_of(
    calls: Iterator[Callable[[], T]], executor: Executor | None
) -> Generator[T, None, None]:
    """Results as they come. Closing the generator cancels the calls that have not started."""
    if executor is None:
        yield from (call() for call in calls)
        return
    running: set[Future[T]] = set()
    try:
        while True:
            for call in islice(calls, _MAX_PENDING_CALLS - len(running)):
                running.add(executor.submit(call))
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            # Those that went well come first, so that an error loses none of them.
            for future in sorted(finished, key=lambda f: f.cancelled() or bool(f.exception())):
                yield future.result()
    finally:
        for future in running:
            future.cancel()


def executor_for(
    jobs: int | None, scheduler: str | None, notify: Callable[[str], object]
) -> AbstractContextManager[Executor | None]:
    """The executor that the flags `--jobs` and `--scheduler` ask for."""
    if jobs and scheduler:
        raise OptionError("give --jobs or --scheduler, not both")
    if scheduler:
        return cluster(scheduler, notify)
    return processes(jobs) if jobs and jobs > 1 else nullcontext()


@contextmanager
def processes(jobs: int) -> Iterator[Executor]:
    """On Windows, loky lowers `jobs` to the most that the system can wait for."""
    pool = start_pool(jobs)
    try:
        yield pool
    except BaseException as error:
        pool.shutdown(kill_workers=True)
        if isinstance(error, BrokenExecutor):
            raise BoardGamesError("a process died in the middle of a game") from error
        raise
    pool.shutdown()


@contextmanager
def cluster(address: str, notify: Callable[[str], object]) -> Iterator[Executor]:
    """`notify` is told whenever a game has to wait for a worker."""
    require_extra("A cluster", "cluster", "distributed")
    from distributed import Client, KilledWorker
    from distributed.comm.addressing import get_address_host

    try:
        get_address_host(address)
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except ValueError as error:
        raise OptionError(f"cannot use the scheduler's address: {error}") from error
    finished = Event()
    with client:
        Thread(target=_watch_workers, args=(client, notify, finished), daemon=True).start()
        try:
            yield _OpaqueExecutor(client.get_executor(pure=False))
        except CancelledError as error:
            raise BoardGamesError("the scheduler was lost in the middle of the games") from error
        except KilledWorker as error:
            raise BoardGamesError("several workers died while playing one game") from error
        except RuntimeError as error:
            if "deserialization" not in str(error):
                raise
            raise BoardGamesError(
                "the scheduler cannot import boardgames; install it there"
            ) from error
        finally:
            finished.set()


def _watch_workers(client: Any, notify: Callable[[str], object], finished: Event) -> None:
    """Waiting is no error, since a cluster may start workers only once it has work."""
    had_workers = True
    with suppress(Exception):  # The games themselves report a lost scheduler.
        while not finished.is_set():
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                address = client.scheduler.address
                notify(f"The scheduler has no workers. Waiting for one: dask worker {address}")
            had_workers = has_workers
            finished.wait(_SECONDS_BETWEEN_COUNTS)


class _OpaqueExecutor(Executor):
    """Sends each call as bytes, so that the scheduler need not import the game or the bots."""

    def __init__(self, inner: Executor) -> None:
        self._inner = inner

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        import cloudpickle

        return self._inner.submit(_call_pickled, cloudpickle.dumps((fn, args, kwargs)))


def _call_pickled(call: bytes) -> Any:
    try:
        function, args, kwargs = pickle.loads(call)
    except Exception as error:  # Unpickling imports a user's code, which may raise anything.
        raise BoardGamesError(
            f"a worker cannot load the game: {describe_error(error)}. Install it on every worker"
        ) from None
    return function(*args, **kwargs)
