"""A player's settings, whether or not its class is an attrs class."""

import inspect
from collections.abc import Mapping
from typing import Any

import attrs

from boardgames.core.configurable import chosen_values
from boardgames.options.domains import Domain, Real, Switch, Text, Whole, domain_of
from boardgames.options.fields import Option, own_options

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
    if parameter.default is None:
        return Domain()
    annotation = str(getattr(parameter.annotation, "__name__", parameter.annotation))
    # A default of 0 does not say that 0.5 is wrong.
    implied = (
        domain_of(parameter.default) if isinstance(parameter.default, bool | str) else Domain()
    )
    return _BY_ANNOTATION.get(annotation, implied)


def chosen_settings(player: object) -> dict[str, Any]:
    """The plain values that are not the defaults, as far as attributes of the same name tell."""
    cls: type = type(player)
    if attrs.has(cls):
        return {name: value for name, value in chosen_values(player).items() if _is_plain(value)}
    options = settings_of(cls)
    return {
        name: value
        for name, value in getattr(player, "__dict__", {}).items()
        if name in options
        and _is_plain(value)
        and not (_is_plain(options[name].default) and value == options[name].default)
    }


def shown_settings(player: object) -> dict[str, Any]:
    """Those that go into a player's name.

    In a class that declares no options, text could be a password, and an attribute may differ from
    its argument. So text is left out, and all is if the name could be used to build it again.
    """
    declared = attrs.has(type(player))
    if not declared and hasattr(player, "name"):
        return {}
    kinds = int | float | str | None if declared else int | float | None
    chosen = chosen_settings(player).items()
    return {name: value for name, value in chosen if name != "name" and isinstance(value, kinds)}


def _is_plain(value: object) -> bool:
    if isinstance(value, tuple | list):
        return all(map(_is_plain, value))
    return isinstance(value, int | float | str | None)


def describe(player: object) -> str:
    """A player and its settings as the command line writes them: `minimax:depth=3`."""
    cls: type = type(player)
    name = getattr(player, "name", None)
    if not isinstance(name, str):
        name = f"{cls.__module__}:{cls.__qualname__}"
    settings = ",".join(
        f"{key}={settings_of(cls)[key].domain.format(value)}"
        for key, value in shown_settings(player).items()
    )
    return f"{name}:{settings}" if settings else name
