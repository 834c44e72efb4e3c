"""A player's settings, whether or not its class is an attrs class."""

import inspect
from collections.abc import Mapping
from typing import Any

import attrs

from boardgames.core.domains import Domain, Real, Switch, Text, Whole, domain_of
from boardgames.core.options import Option, chosen_values, own_options

# By name, since a module may leave its annotations unevaluated.
_BY_ANNOTATION: dict[str, Domain] = {
    "bool": Switch(),
    "int": Whole(),
    "float": Real(),
    "str": Text(),
}


def settings_of(factory: Any) -> Mapping[str, Option]:
    """What a class or function takes by keyword, by name."""
    if isinstance(factory, type) and attrs.has(factory):
        return own_options(factory)
    try:
        parameters = inspect.signature(factory).parameters.values()
    except (TypeError, ValueError):  # Not callable, or written in C.
        return {}
    return {
        one.name: Option(one.name, _domain_of(one), one.default)
        for one in parameters
        if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)
    }


def _domain_of(parameter: inspect.Parameter) -> Domain:
    annotation = str(getattr(parameter.annotation, "__name__", parameter.annotation))
    # A default of 0 does not say that 0.5 is wrong.
    implied = (
        domain_of(parameter.default) if isinstance(parameter.default, bool | str) else Domain()
    )
    return _BY_ANNOTATION.get(annotation, implied)


def chosen_settings(player: object) -> dict[str, Any]:
    """The simple values that are not the defaults, as far as attributes of the same name tell."""
    cls: type = type(player)
    if attrs.has(cls):
        values = chosen_values(player)
    else:
        defaults = {name: option.default for name, option in settings_of(cls).items()}
        found = {name: getattr(player, name, default) for name, default in defaults.items()}
        values = {name: one for name, one in _simple(found).items() if one != defaults[name]}
    return _simple(values)


def _simple(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: one for name, one in values.items() if isinstance(one, int | float | str | None)}
