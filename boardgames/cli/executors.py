"""Where a command's games are played: here, in other processes, or on a cluster."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager

from boardgames.arena.workers import end_pool, start_pool
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.optional import require_extra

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
    require_extra("A cluster", "cluster")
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
