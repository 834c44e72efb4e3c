"""The processes in which bots think, so that the server never waits for one."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, TypeVar

from boardgames.arena.executors import end_pool, start_pool
from boardgames.core.player import ask, close
from boardgames.core.protocol import State
from boardgames.options.players import make_player
from boardgames.players.perfect import solution_for

T = TypeVar("T")

# More than the cores, so that a few slow bots do not hold up the quick ones.
_PROCESSES = max(8, os.cpu_count() or 1)


def bot_move(spec: str, state: State[Any], seed: int, moves_made: int) -> str:
    player = make_player(spec, state.game)
    try:
        return str(ask(player, state, seed, moves_made))
    finally:
        close(player)


def move_values(state: State[Any]) -> dict[str, dict[str, int | None]]:
    values = solution_for(state).move_values(state).items()
    return {str(move): {"winner": value.winner, "plies": value.plies} for move, value in values}


def _at_low_priority(work: Callable[..., T], *arguments: Any) -> T:
    if hasattr(os, "setpriority"):  # The server's own work comes first.
        os.setpriority(os.PRIO_PROCESS, 0, max(os.getpriority(os.PRIO_PROCESS, 0), 10))
    return work(*arguments)


class BotPool:
    def __init__(self) -> None:
        self._pool = start_pool(_PROCESSES)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """If a process dies, new ones get one more try."""
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(_at_low_priority, work, *arguments))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = start_pool(_PROCESSES)
            return await asyncio.wrap_future(self._pool.submit(_at_low_priority, work, *arguments))

    def close(self) -> None:
        end_pool(self._pool)
