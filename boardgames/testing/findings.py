"""The warnings about hooks, options and classes that do nothing."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from inspect import isfunction
from types import CodeType
from typing import Any

from boardgames.core.messages import counted
from boardgames.core.protocol import Game, State, list_moves
from boardgames.core.rule import Rule
from boardgames.core.variant import Variant
from boardgames.options.building import layers_of
from boardgames.testing import hooks
from boardgames.testing.coverage import Feature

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
    for layer in layers_of(game):
        if isinstance(layer, Variant) and (warning := _of_variant(layer)):
            yield warning


def _of_variant(variant: Variant[Any]) -> str | None:
    name, defined = type(variant).__name__, hooks.hooks_of(variant)
    functions = {key: one for key, one in vars(type(variant)).items() if isfunction(one)}
    methods = [key for key in functions if not key.startswith("_")]
    called = {used for one in functions.values() for used in _names(one.__code__)}
    for method in methods:
        if method in Rule._HOOK_NAMES and method not in {*defined, *called}:
            return f"{name}.{method} is a hook only in a subclass of boardgames.Rule."
    if not defined and methods and not any(hasattr(Variant, one) for one in methods):
        return f"{name} changes nothing, since it has no hook, only {list_moves(methods)}."
    if "added_moves" in defined and not _ACTING_HOOKS.intersection(defined):
        return (
            f"The moves that {name} adds do nothing to the game. Define apply_added "
            "for what they do, or sides if they swap the seats."
        )
    return None


def _names(code: CodeType) -> Iterator[str]:
    """The attributes and globals that a function uses."""
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names(inner) if isinstance(inner, CodeType) else ()


def why_idle(start: State[Any]) -> str:
    """Why a game is over at its start."""
    for layer in reversed(hooks.variant_layers(start)):
        if hooks.is_blocked(layer) and any(hooks.refusals(layer)):
            forgot = hooks.answered_none(layer)
            advice = ". It returned None; does it lack `return True`?" if forgot else ""
            return f"{hooks.hook_name(layer, 'allows')} forbids every first move{advice}"
    outcome = start.outcome()
    return f"every game is over before its first move, by {outcome and outcome.reason}"
