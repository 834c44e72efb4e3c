"""Analysis of a position, and of each move of a game."""

from collections.abc import Iterator
from math import exp, inf
from typing import Any

import attrs

from boardgames.options.domains import SECONDS, Integer
from boardgames.options.fields import Option
from boardgames.records.record import Note, Record
from boardgames.tak.engine._network import FIRST_SCALE
from boardgames.tak.engine._search import PROVEN, WIN
from boardgames.tak.engine.player import tak_state
from boardgames.tak.engine.searcher import MAX_DEPTH, NO_NODE_LIMIT, Limits, Searcher, SearchResult
from boardgames.tak.moves import TakMove, move_table
from boardgames.tak.state import TakState

# How much of the chance to win a move must give away to get each mark.
_MISTAKE, _BLUNDER = 0.15, 0.3
# Turning any real chance into a certain loss is a blunder too.
_MIN_CHANCE, _LOST_CHANCE = 0.05, 1e-9


@attrs.frozen(kw_only=True)
class Line:
    """A move, the play that the engine expects after it, and how that ends for the mover.

    Attributes:
        moves: The move first.
        flats: The mover's lead, roughly in flats.
        chance: The mover's expected share of the win.
        ends_in: In how many plies the search saw the game decided, if it did. That is no proof,
            since the search is selective.
        depth: How deep the search went.
    """

    moves: tuple[TakMove, ...]
    flats: float
    chance: float
    ends_in: int | None
    depth: int


@attrs.frozen(kw_only=True)
class Verdict:
    """One move of a game, with its mover's chances.

    Attributes:
        state: The position before it.
        move: The move that was played.
        best: What the engine would have played.
        chance: The mover's expected share of the win after the move.
        mark: `"?"`, `"??"` or `""`.
    """

    state: TakState
    move: TakMove
    best: Line
    chance: float
    mark: str

    @property
    def white_chance(self) -> float:
        return 1 - self.chance if self.state.player else self.chance


def _limits(time: float | None, depth: int | None, nodes: int | None, usual: float) -> Limits:
    Option("time", SECONDS).check(time)
    Option("depth", Integer(1, MAX_DEPTH, optional=True)).check(depth)
    Option("nodes", Integer(1, NO_NODE_LIMIT, optional=True)).check(nodes)
    seconds = time or (inf if depth or nodes else usual)
    return Limits(seconds=seconds, depth=depth or MAX_DEPTH, nodes=nodes or NO_NODE_LIMIT)


def _line(result: SearchResult, size: int) -> Line:
    decided = abs(result.score) > PROVEN
    return Line(
        moves=tuple(map(move_table(size).move, result.codes)),
        flats=result.centiflats / 100,
        chance=1 / (1 + exp(-result.score / FIRST_SCALE)),
        ends_in=WIN - abs(result.score) if decided else None,
        depth=result.depth,
    )


def best_lines(
    state: TakState,
    count: int = 3,
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
) -> list[Line]:
    """The best few moves, best first; none if the game is over. With no limit, this takes 2 s.

    Moves that lose at once to a road may be left out. The search is selective, and can miss a
    forced road that `find_tinue` finds.
    """
    state, limits = tak_state(state), _limits(time, depth, nodes, usual=2)
    Option("the number of lines", Integer(1, 100)).check(count)
    if state.is_terminal():
        return []
    *_, findings = Searcher.with_shipped_network(state.game).deepen(state, limits, lines=count)
    return [_line(result, state.game.size) for result in findings]


def review(
    record: Record[Any],
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
) -> Iterator[Verdict]:
    """A verdict on each move of a game. The limits are for one position; with none, 0.25 s."""
    state, limits = tak_state(record.start), _limits(time, depth, nodes, usual=0.25)
    searcher = Searcher.with_shipped_network(state.game)

    def best_in(position: TakState) -> Line:
        *_, (result,) = searcher.deepen(position, limits)
        return _line(result, position.game.size)

    best = None
    for move in record.moves:
        best, after = best or best_in(state), state.apply(move)
        reply = None if after.is_terminal() else best_in(after)
        chance = 1 - reply.chance if reply else after.scores()[state.player]
        mark = "" if move == best.moves[0] else _mark(best.chance, chance)
        yield Verdict(state=state, move=move, best=best, chance=chance, mark=mark)
        state, best = after, reply


def _mark(before: float, after: float) -> str:
    if before - after >= _BLUNDER or (before >= _MIN_CHANCE and after < _LOST_CHANCE):
        return "??"
    return "?" if before - after >= _MISTAKE else ""


def annotated(record: Record[Any], verdicts: list[Verdict]) -> Record[Any]:
    """The record with White's chance after each move, and the better line after each mistake."""
    notes = dict(record.notes)
    for after, verdict in enumerate(verdicts, 1):
        old, comment = notes.get(after, Note()), f"White {verdict.white_chance:.0%}"
        if verdict.mark:
            comment += f". Better: {' '.join(map(str, verdict.best.moves[:5]))}"
        marks = old.marks if "?" in old.marks else old.marks + verdict.mark
        notes[after] = Note((*old.comments, comment), marks)
    return attrs.evolve(record, notes=notes)
