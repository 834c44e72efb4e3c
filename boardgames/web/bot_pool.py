"""The processes in which the tables' bots live and think, off the event loop."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from typing import Any, TypeVar

from boardgames.analysis.solving import solution_for
from boardgames.arena.workers import DIED, RemoteBot, Worker, portable
from boardgames.core.errors import ForfeitError
from boardgames.core.protocol import State, View
from boardgames.live import LiveGame
from boardgames.web import limits

T = TypeVar("T")

# More than the cores, so that a few slow bots do not hold up the quick ones.
PROCESSES = max(8, os.cpu_count() or 1)
ANALYSIS_PROCESSES = PROCESSES // 4
# The server's own work comes first, and the games come before analysis.
_BOT_NICENESS, _ANALYSIS_NICENESS = 10, 15
_MAX_WAITING_ANALYSES = 4


class _Slot:
    """A worker, and the queue of calls that wait for it."""

    def __init__(self, niceness: int) -> None:
        self.worker, self.lock, self.calls = Worker(niceness), asyncio.Lock(), 0

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """If the process dies, a new one gets one more try."""
        self.calls += 1
        try:
            async with self.lock:
                with suppress(BrokenExecutor):
                    return await self._run_once(function, *arguments)
                return await self._run_once(function, *arguments)
        except BrokenExecutor:
            raise ForfeitError(DIED) from None
        finally:
            self.calls -= 1

    async def _run_once(self, function: Callable[..., T], *arguments: Any) -> T:
        call = asyncio.wrap_future(self.worker.submit(function, *arguments))
        try:
            return await asyncio.wait_for(call, limits.BOT_SECONDS)
        except TimeoutError:
            await asyncio.to_thread(self.worker.kill)
            raise ForfeitError(f"took more than {limits.BOT_SECONDS} s for a move") from None


class BotPool:
    """Keeps each bot in one worker for its whole game. One that is lost there is built again."""

    def __init__(self) -> None:
        self._slots = [_Slot(_BOT_NICENESS) for _ in range(PROCESSES)]
        self._analysis_slots = [_Slot(_ANALYSIS_NICENESS) for _ in range(ANALYSIS_PROCESSES)]
        # By table and seat, least recently used first.
        self._bots: dict[tuple[str, int], tuple[RemoteBot, _Slot]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    async def move(self, table_id: str, spec: str, live: LiveGame[Any]) -> Any:
        """The checked move of the bot to move. Raises `ForfeitError` if the bot fails."""
        key = table_id, live.state.player
        if (entry := self._bots.pop(key, None)) is None:
            if len(self._bots) >= limits.MAX_BOTS:
                self._release(next(iter(self._bots)))
            residents = Counter(slot for _, slot in self._bots.values())
            slot = min(self._slots, key=lambda slot: slot.calls + residents[slot])
            entry = RemoteBot(spec, live.game, key), slot
        bot, slot = self._bots[key] = entry
        call = self._start(slot, bot.choose, live.view(key[1]), portable(live.context()))
        return await asyncio.shield(call)

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Work that belongs to no bot, on the least busy worker."""
        slot = min(self._slots, key=lambda slot: slot.calls)
        return await _answer(self._start(slot, function, *arguments))

    async def analyze(self, function: Callable[..., T], *arguments: Any) -> T:
        """In processes of its own, so that no bot waits behind it."""
        slot = min(self._analysis_slots, key=lambda slot: slot.calls)
        if slot.calls >= _MAX_WAITING_ANALYSES:
            raise limits.HTTPError(429, "the engine is busy with other studies")
        return await _answer(self._start(slot, function, *arguments))

    def release(self, table_id: str) -> None:
        """Close a table's bots."""
        for key in [key for key in self._bots if key[0] == table_id]:
            self._release(key)

    def _release(self, key: tuple[str, int]) -> None:
        bot, slot = self._bots.pop(key)
        self._start(slot, bot.close)

    def _start(self, slot: _Slot, function: Callable[..., T], *arguments: Any) -> asyncio.Task[T]:
        """A task of its own, so that the time limit holds even if the caller is cancelled."""
        task = asyncio.create_task(slot.run(function, *arguments))
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.exception()  # Marks it as seen, for the calls that nobody waits for.

    def close(self) -> None:
        self._bots.clear()
        for task in self._tasks:
            task.cancel()
        for slot in (*self._slots, *self._analysis_slots):
            slot.worker.kill()


async def _answer(task: asyncio.Task[T]) -> T:
    """For a request, which gets a refusal if the pool is closed meanwhile."""
    await asyncio.wait([task])
    if task.cancelled():
        raise limits.HTTPError(503, "the server is stopping")
    return task.result()


def hint(spec: str, view: View[Any], context: dict[str, Any]) -> str:
    bot = RemoteBot(spec, view.game, "hint")
    with closing(bot):
        return str(bot.choose(view, context))


def move_values(state: State[Any]) -> dict[str, dict[str, int | None]]:
    values = solution_for(state).move_values(state).items()
    return {str(move): {"winner": value.winner, "plies": value.plies} for move, value in values}
