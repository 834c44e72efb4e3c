"""The warnings of a check: signs that a rule is wrong, though it breaks no law."""

from collections import Counter
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from inspect import isfunction
from types import CodeType
from typing import Any

import attrs

from boardgames.core.messages import counted
from boardgames.core.protocol import Game, State, list_moves
from boardgames.core.rule import Rule
from boardgames.core.seating import base_view
from boardgames.core.variant import Variant
from boardgames.options.building import layers_of
from boardgames.testing import hooks
from boardgames.testing.coverage import Feature
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.report import MOVE_LIMIT
from boardgames.testing.shrinking import Shrinker
from boardgames.testing.trace import Failure, Trace, first_failure, law, require

_SHRINKING_EFFORT = 0.03
_EXTRAS = ("laws", "symmetries", "exchange", "coverage")
_NEVER = {
    "allows": "forbade a move",
    "restrict": "took a move away",
    "added_moves": "added a move",
    "outcome": "gave another result than the base game's",
    "outcome_when_blocked": "came into play, since there was always a move",
    "apply": "gave another state than the base game would",
    "apply_added": "changed the state",
    "remember": "changed the memory",
    "sides": "gave a seat another side",
}
# The hooks by which a memory or an added move can bear on the base game.
_ACTING_HOOKS = {"allows", "restrict", "outcome", "apply", "apply_added", "sides"}


@law("always")
def blocking_is_defined(trace: Trace) -> None:
    outcome = trace.state.outcome()
    for layer in (
        hooks.variant_layers(trace.state) if outcome and outcome.reason == "blocked" else ()
    ):
        is_defined = "outcome_when_blocked" in hooks.hooks_of(layer.game)
        require(is_defined or not hooks.is_blocked(layer), type(layer.game).__name__)


@attrs.define
class Endings:
    """What the last states show."""

    lengths: list[int] = attrs.Factory(list)
    own: Counter[str] = attrs.Factory(Counter)
    all: Counter[str] = attrs.Factory(Counter)
    blocked: list[Failure] = attrs.Factory(list)
    # By whether the seats had changed sides: whether the scores were those of the inner game.
    same_scores: dict[bool, set[bool]] = attrs.Factory(lambda: {False: set(), True: set()})

    def record(self, trace: Trace, is_aside: bool) -> None:
        outcome = trace.state.outcome()
        reason = outcome.reason if outcome else MOVE_LIMIT
        self.all[reason] += 1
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


def of_unmet(feature: Feature, games: int) -> str:
    (group, name), played = feature, counted(games, "game")
    advice = "Look for a mistake in it, or play more games if that is rare."
    if group != "hooks":
        return f"Of the {group}, {name} was never met in {played}. {advice}"
    did = _NEVER.get(str(name).rpartition(".")[2], "changed anything")
    return f"{name} never {did} in {played}. {advice}"


def of_none(hook: str, move: object) -> str:
    return f"{hook} returned None for {move}, which forbids it. Does it lack `return True`?"


def of_options(effects: Mapping[str, bool]) -> Iterator[str]:
    for name in (name for name, has_effect in effects.items() if not has_effect):
        yield f"The option {name} made no difference in any game. Is it read anywhere?"


def of_classes(game: Game[Any]) -> Iterator[str]:
    """Mistakes that show in a class."""
    for key in (key for layer in layers_of(game) for key in layer.extras if key not in _EXTRAS):
        for meant in get_close_matches(key, _EXTRAS, n=1, cutoff=0.8):
            yield f"The extra {key!r} is not used; did you mean {meant!r}?"
    for variant in (layer for layer in layers_of(game) if isinstance(layer, Variant)):
        name, defined, members = (
            type(variant).__name__,
            hooks.hooks_of(variant),
            vars(type(variant)),
        )
        methods = [key for key, one in members.items() if isfunction(one) and key[0] != "_"]
        called = {
            used for one in members.values() if isfunction(one) for used in _names(one.__code__)
        }
        idle = [one for one in methods if one not in called and one not in defined]
        if misplaced := [one for one in idle if one in Rule._HOOK_NAMES]:
            yield f"{name}.{misplaced[0]} is a hook only in a subclass of boardgames.Rule."
        elif not defined and methods and not any(hasattr(Variant, one) for one in methods):
            yield f"{name} changes nothing, since it has no hook, only {list_moves(methods)}."
        elif "added_moves" in defined and not _ACTING_HOOKS.intersection(defined):
            yield (
                f"The moves that {name} adds do nothing to the game. Define apply_added "
                "for what they do, or sides if they swap the seats."
            )


def _names(code: CodeType) -> Iterator[str]:
    """The attributes and globals that a function uses."""
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names(inner) if isinstance(inner, CodeType) else ()


def why_idle(start: State[Any]) -> str:
    """Why a game is over at its start."""
    for layer in reversed(hooks.variant_layers(start)):
        if hooks.is_blocked(layer) and hooks.first_refused(layer):
            forgot = hooks.answered_none(layer)
            advice = ". It returned None; does it lack `return True`?" if forgot else ""
            return f"{hooks.hook_name(layer, 'allows')} forbids every first move{advice}"
    outcome = start.outcome()
    return f"every game is over before its first move, by {outcome and outcome.reason}"
