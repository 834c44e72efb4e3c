"""Finding the law that names the cause of a failure."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from typing import Any

from boardgames.core.protocol import Game
from boardgames.testing.exploring import SIDE_MOVES, begin_trace, successors
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.laws import laws_for
from boardgames.testing.shrinking import Shrinker
from boardgames.testing.trace import Failure, Law, Trace, first_failure


def check_throughout(
    game: Game[Any], seed: int, moves: Iterable[Any], laws: Sequence[Law], checker: HashSeedCheck
) -> Trace | Failure:
    """Check law by law, so that the failure is that of the law which comes first."""
    start = begin_trace(game, seed, checker)
    if isinstance(start, Failure):
        return start
    traces, move_error = [start], None
    try:
        for move in moves:
            traces.append(traces[-1].then(traces[-1].state.check_move(move)))
    except Exception as error:  # A wrong move, unless a law finds that the game is at fault.
        move_error = error
    for law in laws:
        for trace in traces[-1:] if law.frequency == "once" else traces:
            if failure := first_failure(trace, [law]):
                return failure
    if move_error:
        raise move_error
    return traces[-1]


def simplest_failure(
    failure: Failure, varied: Sequence[str], users: Sequence[Law], checker: HashSeedCheck
) -> Failure:
    """Shrink a failure. If its game also breaks a law that comes sooner, that is the cause."""
    laws = laws_for(failure.game, users)
    names = [law.name for law in laws]

    def deeper_cause(seen: Failure) -> Failure | None:
        sooner = laws[: names.index(seen.law.name)]
        # Some laws look a few moves ahead, so the cause may lie there.
        for moves in _continuations(seen, checker):
            with suppress(Exception):  # A game that is not repeatable may refuse its own moves.
                found = check_throughout(seen.game, seen.seed, moves, sooner, checker)
                if isinstance(found, Failure) and found.law.name != seen.law.name:
                    return found
        return None

    while True:
        failure = deeper_cause(failure) or failure
        failure = Shrinker(failure, checker).shrink(varied)
        if (cause := deeper_cause(failure)) is None:
            return failure
        failure = cause


def _continuations(failure: Failure, checker: HashSeedCheck) -> Iterator[tuple[Any, ...]]:
    """A failure's moves and, if they are few, the same with some more after them."""
    yield failure.moves
    if len(failure.moves) > SIDE_MOVES:
        return
    with suppress(Exception):  # The game is broken, so it may raise anything.
        start = Trace.begin(failure.game, failure.seed, checker)
        traces = [reduce(Trace.then, failure.moves, start)]
        for trace in islice(traces, 4):
            for after in successors(trace, 3):
                traces.append(after)
                yield after.moves
