"""Sending a bot's network to workers without rebuilding it for every game."""

import pickle
from copy import deepcopy
from functools import cached_property, lru_cache
from typing import Any

from boardgames.arena.schedule import MAX_PLAYERS
from boardgames.core.player import Player
from boardgames.players.evaluator import Evaluator
from boardgames.players.mcts import evaluator_of


def for_workers(player: str | Player) -> str | Player:
    if (evaluator := evaluator_of(player)) is None:
        return player
    sent = deepcopy(player)
    object.__setattr__(sent, "evaluator", _PickledOnce(evaluator))
    return sent


class _PickledOnce:
    """An evaluator that is pickled once in a match, and unpickled once in each process.

    A process gets the evaluator itself. Threads call this wrapper.
    """

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def __call__(self, views: list[Any]) -> tuple[Any, Any]:
        return self._evaluator(views)

    @cached_property
    def _pickled(self) -> bytes:
        import cloudpickle

        return bytes(cloudpickle.dumps(self._evaluator))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._pickled,)


@lru_cache(MAX_PLAYERS)
def _unpickled(pickled: bytes) -> Any:
    return pickle.loads(pickled)
