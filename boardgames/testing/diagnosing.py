"""Finding the law that names the cause of a failure."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from typing import Any

from boardgames.core.protocol import Game
from boardgames.testing.exploring import SIDE_MOVES, begin_trial, successors
from boardgames.testing.failure import Failure, Invariant, first_failure
from boardgames.testing.laws import laws_for
from boardgames.testing.shrinking import Shrinker
from boardgames.testing.trial import Law, Trial
from boardgames.testing.witnesses import Witnesses


def check_throughout(
    game: Game[Any], seed: int, moves: Iterable[Any], laws: Sequence[Law], witnesses: Witnesses
) -> Trial | Failure:
    """Check law by law, so that the failure is that of the law which comes first."""
    start = begin_trial(game, seed, witnesses)
    if isinstance(start, Failure):
        return start
    trials, stumble = [start], None
    try:
        for move in moves:
            trials.append(trials[-1].then(trials[-1].state.check_move(move)))
    except Exception as error:  # A wrong move, unless a law finds that the game is at fault.
        stumble = error
    for law in laws:
        for trial in trials[-1:] if law.frequency == "once" else trials:
            if failure := first_failure(trial, [law]):
                return failure
    if stumble:
        raise stumble
    return trials[-1]


def simplest_failure(
    failure: Failure, varied: Sequence[str], invariants: Sequence[Invariant], witnesses: Witnesses
) -> Failure:
    """Shrink a failure. If its game also breaks a law that comes sooner, that is the cause."""
    laws = laws_for(failure.game, invariants)
    names = [law.name for law in laws]

    def deeper_cause(seen: Failure) -> Failure | None:
        sooner = laws[: names.index(seen.law.name)]
        # Some laws look a few moves ahead, and trip over a fault there.
        for moves in _continuations(seen, witnesses):
            with suppress(Exception):  # A game that is not repeatable may refuse its own moves.
                found = check_throughout(seen.game, seen.seed, moves, sooner, witnesses)
                if isinstance(found, Failure) and found.law.name != seen.law.name:
                    return found
        return None

    while True:
        failure = deeper_cause(failure) or failure
        failure = Shrinker(failure, witnesses).shrink(varied)
        if (cause := deeper_cause(failure)) is None:
            return failure
        failure = cause


def _continuations(failure: Failure, witnesses: Witnesses) -> Iterator[tuple[Any, ...]]:
    """A failure's moves and, if they are few, the same with some more after them."""
    yield failure.moves
    if len(failure.moves) > SIDE_MOVES:
        return
    with suppress(Exception):  # The game is broken, so it may raise anything.
        trials = [
            reduce(Trial.then, failure.moves, Trial.begin(failure.game, failure.seed, witnesses))
        ]
        for trial in islice(trials, 4):
            for after in successors(trial, 3):
                trials.append(after)
                yield after.moves
