"""Analysis of a position, and of each move of a game, under limits that a user gives."""

from collections.abc import Iterator
from math import inf
from typing import Any

import attrs

from boardgames.analysis.reviewing import (
    SECONDS_FOR_A_POSITION,
    Judgment,
    first_seats_chance,
    review_moves,
)
from boardgames.options.domains import SECONDS, Integer
from boardgames.options.fields import Option
from boardgames.records.record import Record
from boardgames.tak.engine.analyst import Line, TakAnalyst
from boardgames.tak.engine.player import tak_state
from boardgames.tak.engine.searcher import MAX_DEPTH, NO_NODE_LIMIT, Limits
from boardgames.tak.moves import TakMove
from boardgames.tak.state import TakState


@attrs.frozen(kw_only=True)
class Verdict(Judgment):
    """One move of a game, with its mover's chances.

    Attributes:
        state: The position before it.
        move: The move that was played.
        best: What the engine would have played.
        reply: The best line after the move, or `None` if that ended the game.
        chance: The mover's expected share of the win after the move.
        mark: `"?"`, `"??"` or `""`.
        reason: Says so if the move missed a forced road, or allowed one. Otherwise it is empty.
        signs: `*` if it flattens a wall; then `"` if it forces a road, or else `'` for Tak.
    """

    state: TakState
    move: TakMove
    best: Line
    reply: Line | None

    @property
    def white_chance(self) -> float:
        return first_seats_chance(self)


def _analyst(
    state: TakState, time: float | None, depth: int | None, nodes: int | None, usual: float
) -> tuple[TakAnalyst, float]:
    """With the seconds for a position."""
    Option("time", SECONDS).check(time)
    Option("depth", Integer(1, MAX_DEPTH, optional=True)).check(depth)
    Option("nodes", Integer(1, NO_NODE_LIMIT, optional=True)).check(nodes)
    limits = Limits(depth=depth or MAX_DEPTH, nodes=nodes or NO_NODE_LIMIT)
    return TakAnalyst(tak_state(state).game, limits), time or (inf if depth or nodes else usual)


def best_lines(
    state: TakState,
    count: int = 3,
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
) -> list[Line]:
    """The best few moves, best first; none if the game is over. With no limit, this takes 2 s.

    Moves that lose to a forced road may be left out. Whatever the limits, the prover gets 150,000
    nodes to find one for either player; `find_tinue` can look further.
    """
    analyst, seconds = _analyst(state, time, depth, nodes, usual=2)
    Option("the number of lines", Integer(1, 100)).check(count)
    return [] if state.is_terminal() else analyst.best_lines(state, count, seconds)


def review(
    record: Record[Any],
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
) -> Iterator[Verdict]:
    """A verdict on each move of a game. The limits are for one position; with none, 0.25 s."""
    analyst, seconds = _analyst(record.start, time, depth, nodes, SECONDS_FOR_A_POSITION)
    for judgment in review_moves(analyst, record, seconds):
        yield Verdict(**attrs.asdict(judgment, recurse=False))
