"""How the games of a check ended, and the warnings that follow from that."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from boardgames.core.messages import counted
from boardgames.core.protocol import State
from boardgames.core.seating import base_view
from boardgames.testing import hooks
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.report import MOVE_LIMIT
from boardgames.testing.shrinking import Shrinker
from boardgames.testing.trace import Failure, Trace, first_failure, law, require

_SHRINKING_EFFORT = 0.03


@law("always")
def blocking_is_defined(trace: Trace) -> None:
    if (outcome := trace.state.outcome()) and outcome.reason == "blocked":
        for layer in hooks.variant_layers(trace.state):
            is_defined = "outcome_when_blocked" in hooks.hooks_of(layer.game)
            require(is_defined or not hooks.is_blocked(layer), type(layer.game).__name__)


@attrs.define
class Endings:
    """What the last states show."""

    lengths: list[int] = attrs.Factory(list)
    own: Counter[str] = attrs.Factory(Counter)
    checked: Counter[str] = attrs.Factory(Counter)
    blocked: list[Failure] = attrs.Factory(list)
    # By whether the seats had changed sides: whether the scores were those of the inner game.
    same_scores: dict[bool, set[bool]] = attrs.Factory(lambda: {False: set(), True: set()})

    def record(self, trace: Trace, is_aside: bool) -> None:
        outcome = trace.state.outcome()
        reason = outcome.reason if outcome else MOVE_LIMIT
        self.checked[reason] += 1
        if not is_aside:
            self.own[reason] += 1
            self.lengths.append(len(trace.moves))
        if failure := first_failure(trace, [blocking_is_defined]):
            self.blocked.append(failure)
        if outcome and (inner := _inner_state(trace.state)) and (result := inner.outcome()):
            sides = _sides_at_the_end(trace)
            scores = result.scores
            if sides is not None and len(scores) == len(sides) and result.winners:
                moved = tuple(scores[side] for side in sides) != scores
                self.same_scores[moved].add(outcome.scores == scores)

    def warnings(self, max_moves: int) -> Iterator[str]:
        if self.blocked:
            yield self._of_blocking()
        if self.same_scores[True] == {True} and False not in self.same_scores[False]:
            yield (
                "The seats change sides, but the scores do not: the win goes to the seat that "
                "began with the winning side. In a Rule, let the hook `sides` alone do the swap."
            )
        if not max_moves:
            yield "No move was made, since the move limit is 0."
        elif 2 * self.own[MOVE_LIMIT] > len(self.lengths):
            yield (
                f"{self.own[MOVE_LIMIT]:,} of {counted(len(self.lengths), 'game')} had not ended "
                f"after {counted(max_moves, 'move')}. Can the game end? If it is only long, raise "
                "the move limit (--max-moves, or max_moves=)."
            )

    def _of_blocking(self) -> str:
        shortest = min(self.blocked, key=lambda failure: len(failure.moves))
        example = Shrinker(shortest, HashSeedCheck(), _SHRINKING_EFFORT).shrink(())
        deal = f" with seed {example.seed}" if example.game.has_chance else ""
        moves = f"after {', '.join(map(str, example.moves))}" if example.moves else "at the start"
        return (
            f"{example.cause} left a player without a move {counted(len(self.blocked), 'time')}, "
            "which by default is a draw. If that can happen by design, define "
            f"outcome_when_blocked. It happens in {example.game!r}{deal}, {moves}."
        )


def _inner_state(state: State[Any]) -> State[Any] | None:
    """The state of the one game that this one wraps, also if it is no variant."""
    if (base := base_view(state)) is not state:
        return base  # type: ignore[no-any-return]
    fields = attrs.fields(type(state)) if attrs.has(type(state)) else ()
    inner = [one for field in fields if isinstance(one := getattr(state, field.name), State)]
    return inner[0] if len(inner) == 1 and inner[0].game != state.game else None


def _sides_at_the_end(trace: Trace) -> list[int] | None:
    """The side of the inner game that each seat moved for, if its last two turns tell."""
    turns: list[list[int]] = [[] for _ in range(trace.game.seats)]
    for state in reversed(trace.states[-1 - 8 * len(turns) : -1]):
        if inner := _inner_state(state):
            turns[state.player].append(inner.player)
    sides = [own[0] for own in turns if len(own) > 1 and own[0] == own[1]]
    return sides if sorted(sides) == list(range(len(turns))) else None
