"""Worker processes, and bots that live in them so that they can be killed."""

import os
import signal
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future, InvalidStateError
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing import current_process, set_start_method
from operator import methodcaller
from threading import Thread
from typing import Any, TypeVar, cast

import attrs

from boardgames.core.bot_runner import SET_UP_SECONDS
from boardgames.core.errors import ForfeitError
from boardgames.core.player import Context, Player, close_quietly, failure_cause, warm_up
from boardgames.core.protocol import Game, View
from boardgames.core.signals import EXIT_SIGNALS
from boardgames.options.players import find_factory, make_player

T = TypeVar("T")

DIED = "its process died"
_SECONDS_TO_CLOSE = SET_UP_SECONDS - 1
# loky takes a worker that grows for a leak and replaces it, which would lose its bots.
_ENVIRONMENT = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e18"}
# A killed worker leaves semaphores, which loky frees with a warning.
_QUIET_TRACKER = "ignore:resource_tracker"


def start_pool(size: int, niceness: int = 0) -> Any:
    """A loky executor. `shutdown(kill_workers=True)` kills its processes and their children."""
    from loky import ProcessPoolExecutor

    class Pool(ProcessPoolExecutor):  # type: ignore[misc]
        def submit(self, *arguments: Any) -> Any:
            future = super().submit(*arguments)
            # When its workers are killed, loky sets an error on cancelled futures too.
            future.set_exception = partial(_unless_cancelled, future.set_exception)
            return future

    if _QUIET_TRACKER not in sys.warnoptions:  # loky's helper process inherits these.
        sys.warnoptions.append(_QUIET_TRACKER)
    set_up = partial(_set_up_worker, os.getpid(), niceness)
    return Pool(size, initializer=set_up, env=_ENVIRONMENT)


def _unless_cancelled(set_exception: Callable[[Exception], None], error: Exception) -> None:
    with suppress(InvalidStateError):
        set_exception(error)


def _set_up_worker(parent: int, niceness: int) -> None:
    """A worker keeps off stdout, leaves signals to its parent, and ends with its parent."""
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # Undo what loky changes, so that a bot works here as it would in the main process.
    set_start_method(None, force=True)
    with suppress(OSError):
        sys.stdin = os.fdopen(0, closefd=False)
    for number in (signal.SIGINT, *EXIT_SIGNALS):
        signal.signal(number, lambda *_: None)  # A bot's children would inherit SIG_IGN.
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.status() != psutil.STATUS_ZOMBIE:
            with suppress(psutil.TimeoutExpired):
                process.wait(1)
                break
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    os._exit(1)


class Worker:
    """One process, which starts on first use, and again after it has died or been killed."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._pool: Any = None

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        with suppress(BrokenExecutor):
            if self._pool is not None:
                return cast(Future[T], self._pool.submit(function, *arguments))
        self._pool = start_pool(1, self._niceness)
        return cast(Future[T], self._pool.submit(function, *arguments))

    def kill(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.shutdown(kill_workers=True)


# In a worker: its bots, by the key of their `RemoteBot`.
_bots: dict[Hashable, Player] = {}


@attrs.frozen
class RemoteBot:
    """Names a bot in a worker. Submit its methods there; the first call builds the bot."""

    spec: str
    game: Game[Any]
    key: Hashable

    def call(self, action: Callable[[Player], T]) -> T:
        """Any failure becomes a `ForfeitError`, which unlike the original can be pickled."""
        try:
            if self.key not in _bots:
                _bots[self.key] = make_player(self.spec, self.game)
            return action(_bots[self.key])
        except KeyboardInterrupt:  # The bot's own, since a worker ignores Ctrl-C.
            raise ForfeitError("KeyboardInterrupt") from None
        except BaseException as error:
            raise ForfeitError(failure_cause(error)) from None

    def choose(self, view: View[Any], context: dict[str, Any]) -> Any:
        return self.call(lambda bot: view.check_move(bot.choose(view, Context(**context))))

    def close(self) -> None:
        close_quietly(_bots.pop(self.key, None))


def portable(context: Context) -> dict[str, Any]:
    """A context's fields, less the stop event, which cannot be pickled."""
    return {"rng": context.rng, "clock": context.clock, "increment": context.increment}


# Workers between two games. A process takes far longer to start than a bot.
_idle: list[Worker] = []


class IsolatedPlayer:
    """A bot in a process of its own. Closing it in mid-call kills that process."""

    def __init__(self, spec: str, game: Game[Any], name: str) -> None:
        self.name, self._factory = name, find_factory(spec, game)
        self._bot = RemoteBot(spec, game, None)
        self._worker: Worker | None = None
        self._call: Future[Any] | None = None

    def _run(self, function: Callable[..., T], *arguments: Any) -> T:
        if self._worker is None:
            try:
                self._worker = _idle.pop()
            except IndexError:
                self._worker = Worker()
        self._call = None  # Or a signal during `submit` would leave a busy worker looking idle.
        self._call = call = self._worker.submit(function, *arguments)
        try:
            return call.result()
        except BrokenExecutor:
            raise ForfeitError(DIED) from None

    def warm_up(self, game: Game[Any]) -> None:
        self._run(self._bot.call, partial(warm_up, game=game))

    def choose(self, view: View[Any], context: Context) -> Any:
        return self._run(self._bot.choose, view, portable(context))

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """The bot's other methods, which a game may look for."""
        if name.startswith("_") or not callable(getattr(self._factory, name, None)):
            raise AttributeError(name)
        return lambda *arguments: self._run(self._bot.call, methodcaller(name, *arguments))

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker is None:
            return
        call = self._call
        with ExitStack() as stack:
            stack.callback(worker.kill)
            if call and call.done() and not isinstance(call.exception(), BrokenExecutor):
                with suppress(TimeoutError, BrokenExecutor):
                    worker.submit(self._bot.close).result(_SECONDS_TO_CLOSE)
                    stack.pop_all()
                    _idle.append(worker)


def can_isolate(spec: str, game: Game[Any]) -> bool:
    """The built-in bots need no process of their own, and a daemon process cannot start one."""
    is_built_in = getattr(find_factory(spec, game), "__module__", "").startswith("boardgames.")
    return not (is_built_in or current_process().daemon)
