"""Perft: counting move sequences, to compare one implementation of the rules with another."""

from typing import Any

from boardgames.core.protocol import State
from boardgames.options.domains import Integer
from boardgames.options.fields import Option
from boardgames.options.registry import extra

DEPTH = Option("depth", Integer(0, 100))


def perft(state: State[Any], depth: int) -> int:
    """How many sequences of exactly `depth` moves start here. A game that ends sooner counts 0."""
    if DEPTH.check(depth) == 0:
        return 1
    faster = extra(state.game, "perft")
    count: int | None = faster(state, depth) if faster else None
    return _count(state, depth) if count is None else count


def _count(state: State[Any], depth: int) -> int:
    moves = state.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(_count(state.apply_unchecked(move), depth - 1) for move in moves)
