"""Two rule sets played in step, as one game that ends where they differ."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from boardgames.core.messages import counted, describe_error
from boardgames.core.outcome import Outcome, drawn
from boardgames.core.protocol import Game, State
from boardgames.core.variant import Variant
from boardgames.options.building import with_default
from boardgames.testing.contrast import FIRST_AND_SECOND, contrast_play
from boardgames.testing.coverage import Coverage, Feature
from boardgames.testing.exploring import Explorer
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.playouts import Plan
from boardgames.testing.trace import Failure, Trace, law, require

Contrast = Callable[[State[Any], State[Any]], str]


@attrs.frozen
class Pair(Game["PairState"]):
    first: Game[Any]
    second: Game[Any]
    contrast: Contrast = contrast_play

    @property
    def seats(self) -> int:
        return self.first.seats

    @property
    def has_chance(self) -> bool:
        return self.first.has_chance or self.second.has_chance

    def start(self, seed: int | None = None) -> "PairState":
        return _compared(self, self.first.start(seed), self.second.start(seed))

    def with_default(self, name: str) -> "Pair":
        first, second = (with_default(game, name) for game in (self.first, self.second))
        return attrs.evolve(self, first=first, second=second)


@attrs.frozen
class PairState(State[Any]):
    """Its moves are those of the first."""

    game: Pair = attrs.field(eq=False)
    first: State[Any]
    second: State[Any]
    difference: str
    # Those of each. The second's are `None` if they are the same values.
    _moves: tuple[Any, ...] = attrs.field(default=(), eq=False)
    _theirs: tuple[Any, ...] | None = attrs.field(default=None, eq=False)
    _twins: dict[str, Any] = attrs.field(init=False, factory=dict, eq=False)

    @property
    def player(self) -> int:
        return self.first.player

    def legal_moves(self) -> tuple[Any, ...]:
        return self._moves

    def twin(self, move: Any) -> Any:
        """The second's move with the same notation."""
        if self._theirs is None:
            return move
        if not self._twins:
            self._twins.update(zip(map(str, self._theirs), self._theirs, strict=True))
        return self._twins[str(move)]

    def apply_unchecked(self, move: Any) -> "PairState":
        after = []
        for name, state, own in zip(
            FIRST_AND_SECOND, (self.first, self.second), (move, self.twin(move)), strict=True
        ):
            try:
                after.append(state.apply_unchecked(own))
            except Exception as error:  # The game's own code may raise anything.
                return PairState(self.game, self.first, self.second, _raises(name, error))
        return _compared(self.game, *after)

    def outcome(self) -> Outcome | None:
        return drawn(self.game.seats, "difference") if self.difference else self.first.outcome()

    def evaluate(self) -> tuple[float, ...]:
        return self.first.evaluate()

    def positions(self) -> tuple[State[Any], State[Any]]:
        return self.first.without_history(), self.second.without_history()


def _compared(pair: Pair, first: State[Any], second: State[Any]) -> PairState:
    if pair.first.seats != pair.second.seats:
        seats = counted(pair.first.seats, "seat"), pair.second.seats
        return PairState(
            pair, first, second, f"the first has {seats[0]}, and the second {seats[1]}"
        )
    try:
        if difference := pair.contrast(first, second):
            return PairState(pair, first, second, difference)
        ours, theirs = first.legal_moves(), second.legal_moves()
        return PairState(pair, first, second, "", ours, None if ours == theirs else theirs)
    except Exception as error:  # The game's own code may raise anything.
        return PairState(pair, first, second, _raises(FIRST_AND_SECOND[_answers(first)], error))


def _raises(name: str, error: Exception) -> str:
    return f"{name} raises {describe_error(error)}"


def _answers(state: State[Any]) -> bool:
    try:
        contrast_play(state, state)
    except Exception:  # The game's own code may raise anything.
        return False
    return True


@law("move")
def games_agree(trace: Trace) -> None:
    state: Any = trace.state
    require(not state.difference, state.difference)


class _PairCoverage(Coverage):
    def features(self, before: Any, move: Any, after: Any) -> Iterator[Feature]:
        if after.difference:
            yield from ((None, ("difference", number)) for number in range(_WORTH_OF_A_DIFFERENCE))
            return
        yield from super().features(before.first, move, after.first)
        if isinstance(before.game.second, Variant):  # Its hooks may be others than the first's.
            yield from super().features(before.second, before.twin(move), after.second)


# In features that were never met. It outweighs all that any other move could have.
_WORTH_OF_A_DIFFERENCE = 100


def play_in_step(
    plans: Sequence[Plan], max_moves: int, progress: Callable[[int], object]
) -> Failure | None:
    """The first of these games of pairs in which the two differ."""
    explorer = Explorer(lambda _: [games_agree], max_moves, HashSeedCheck(), _PairCoverage())
    return explorer.run(plans, progress, lambda: 1)
