"""Which of a variant's hooks changed something in a state, or on a move."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import Any

from boardgames.core.messages import quote
from boardgames.core.protocol import State
from boardgames.core.rule import Rule, rule_views
from boardgames.core.rule_state import RuleState, all_added_moves
from boardgames.core.seating import layered_views
from boardgames.core.variant import Variant
from boardgames.core.variant_state import VariantState
from boardgames.testing.trace import DOES_NOT_APPLY, Skip, Trace, law, require, sample_evenly

# The tests below take one layer of a state: a `VariantState`, whose `game` has the hook.
Layer = Any
_REASONS_ASKED = 16


def hooks_of(variant: Any) -> tuple[str, ...]:
    """The hooks that a variant defines."""
    return _hooks_of_class(variant.__class__)


@cache
def _hooks_of_class(cls: Any) -> tuple[str, ...]:
    ours = Rule if issubclass(cls, Rule) else Variant
    return tuple(name for name in ours._HOOK_NAMES if getattr(cls, name) is not getattr(ours, name))


def variant_layers(state: State[Any]) -> list[Layer]:
    """A variant that makes states of its own has none, and its hooks cannot be watched."""
    return [layer for layer in layered_views(state) if isinstance(layer, VariantState)]


def hook_name(layer: Layer, hook: str) -> str:
    return f"{type(layer.game).__name__}.{hook}"


def is_blocked(layer: Layer) -> bool:
    return not (layer._own_ending() or layer.base.is_terminal() or layer._has_a_move())


def refusals(layer: Layer) -> Iterator[tuple[Any, object]]:
    """Each move that `allows` refuses, with what it returned."""
    allows, state = layer.game.allows, layer._for_hooks()
    for move in () if layer._own_ending() else layer.base.legal_moves():
        if not (answer := allows(state, move)):
            yield move, answer


def answered_none(layer: Layer) -> list[Any]:
    """A move for which `allows` returns `None`, if there is one."""
    return next(([move] for move, answer in refusals(layer) if answer is None), [])


def _restricts(layer: Layer) -> bool:
    return len(layer._kept_and_added()[0]) < len(VariantState.legal_moves(layer))


def _explains(layer: Layer) -> bool:
    variant, legal = layer.game, set(layer.legal_moves())
    others = [*layer.base.legal_moves(), *(all_added_moves(variant) if is_rule(layer) else ())]
    refused = sample_evenly(
        [move for move in others if legal and move not in legal], _REASONS_ASKED
    )
    usual = Variant.why_illegal(variant, layer, None)
    return any(layer._objection(move) != usual for move in refused)


def is_rule(layer: Layer) -> bool:
    return isinstance(layer.game, Rule)


def _estimates(layer: Layer) -> bool:
    return not layer.is_terminal() and layer.evaluate() != Variant.evaluate(layer.game, layer.base)


def _seen(layer: Layer) -> RuleState:
    return rule_views(layer.view(layer.player))[-1][1]


def _hides(layer: Layer) -> bool:
    sides = [None, *range(layer.game.seats)]
    return any(layer.game.hide(layer.memory, side) != layer.memory for side in sides)


def _guesses(layer: Layer) -> bool:
    known = layer.game.hide(layer.memory, None)
    return bool(layer.game.guess(RuleState(layer.base, known), Random(0)) != known)


# Those that decide the play, which games are steered toward.
_IN_PLAY: dict[str, Callable[[Layer], object]] = {
    "allows": lambda layer: any(refusals(layer)),
    "restrict": _restricts,
    "added_moves": lambda layer: layer._added_moves(),
    "outcome": lambda layer: layer._own_ending() not in (None, layer.base.outcome()),
    "outcome_when_blocked": is_blocked,
    "sides": lambda layer: list(layer.game.sides(layer._for_hooks())) != [*range(layer.game.seats)],
}
_BESIDE_PLAY: dict[str, Callable[[Layer], object]] = {
    "why_illegal": _explains,
    "evaluate": _estimates,
    "without_history": lambda layer: layer.without_history().base != layer.base.without_history(),
    "hide": _hides,
    "guess": _guesses,
    "describe": lambda layer: layer._note(),
    "encode": lambda layer: any(layer.game.encode(_seen(layer))),
}


def _effects(state: State[Any], tests: dict[str, Callable[[Layer], object]]) -> Iterator[str]:
    for layer in variant_layers(state):
        for hook in hooks_of(layer.game):
            if hook in tests and tests[hook](layer):
                yield hook_name(layer, hook)


def effects_in_play(state: State[Any]) -> Iterator[str]:
    return _effects(state, _IN_PLAY)


def effects_beside_play(state: State[Any]) -> Iterator[str]:
    return _effects(state, _BESIDE_PLAY)


def effects_at_start(state: State[Any], seed: int) -> Iterator[str]:
    for layer in filter(is_rule, variant_layers(state)):
        rule, hooks = layer.game, hooks_of(layer.game)
        if "deal" in hooks and layer.memory != rule.memory:
            yield hook_name(layer, "deal")
        if "set_up" in hooks:
            own, usual = (layered_views(game.start(seed)) for game in (rule, rule.base))
            if own[1] != usual[0]:
                yield hook_name(layer, "set_up")


def effects_of_move(before: State[Any], move: Any, after: State[Any]) -> Iterator[str]:
    layers = zip(variant_layers(before), variant_layers(after), strict=False)
    for depth, (old, new) in enumerate(layers):
        hooks = hooks_of(old.game)
        if "remember" in hooks and new.memory != old.memory:
            yield hook_name(old, "remember")
        hook = "apply_added" if is_rule(old) and move in old._added_moves() else "apply"
        if hook in hooks and (not depth or move in old.legal_moves()):
            # A rule above may have changed the result further, so an inner one is asked anew.
            own = old.apply_unchecked(move) if depth else new
            if own.base != (old.base.apply_unchecked(move) if hook == "apply" else old.base):
                yield hook_name(old, hook)


@law("often")
def hooks_work(trace: Trace) -> Skip | None:
    """A variant's hooks can all be called, and `all_added_moves` and `encode` keep their word."""
    if not (layers := variant_layers(trace.state)):
        return DOES_NOT_APPLY
    list(effects_in_play(trace.state))
    list(effects_beside_play(trace.state))
    for layer, first in zip(layers, variant_layers(trace.states[0]), strict=False):
        hooks = hooks_of(layer.game)
        if "all_added_moves" in hooks:
            listed = set(map(str, all_added_moves(layer.game)))
            for move in layer._added_moves():
                problem = f"{hook_name(layer, 'all_added_moves')} lacks {quote(str(move))}"
                require(str(move) in listed, problem)
        if "encode" in hooks:
            numbers, at_start = ([*layer.game.encode(_seen(one))] for one in (layer, first))
            gave = f"{hook_name(layer, 'encode')} gave {quote(numbers)}"
            require(all(0 <= number <= 1 for number in numbers), f"{gave}, not numbers from 0 to 1")
            require(len(numbers) == len(at_start), f"{gave}, but {len(at_start)} at the start")
    return None
