"""The base of games and players: attrs classes whose fields are their options."""

import inspect
import sys
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, Self, cast

import attrs

from boardgames.core.errors import OptionError
from boardgames.core.messages import unknown

# The type of a field in a class that lacks an attrs decorator.
_UNUSED_FIELD = type(attrs.field())


def init_fields(cls: type) -> list[Any]:
    return [field for field in attrs.fields(cls) if field.init] if attrs.has(cls) else []


def own_values(owner: Any) -> dict[str, Any]:
    """An instance's option values, by name."""
    return {field.alias: getattr(owner, field.name) for field in init_fields(type(owner))}


def chosen_values(owner: Any) -> dict[str, Any]:
    """Those of an instance's option values that differ from the defaults."""
    defaults = {field.alias: field.default for field in init_fields(type(owner))}

    def default(value: Any) -> Any:
        if not hasattr(value, "factory"):
            return value
        return value.factory(owner) if value.takes_self else value.factory()

    values = own_values(owner).items()
    return {name: value for name, value in values if value != default(defaults[name])}


def check_names(given: Iterable[str], known: Iterable[str]) -> None:
    """Refuse an option that does not exist."""
    names = list(known)
    for name in given:
        if name not in names:
            raise OptionError(unknown("option", name, names))


def signature(function: Any) -> inspect.Signature:
    """From Python 3.14, annotations are evaluated unless asked for as text, and that can fail."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


@lru_cache(maxsize=256)
def _parameters(function: Any) -> Mapping[str, inspect.Parameter]:
    return signature(function).parameters


def call_with_optional(function: Any, *arguments: Any, **optional: Any) -> Any:
    """Call a game's function, and pass each optional argument only if it has that parameter."""
    plain = getattr(function, "__func__", function)
    taken = _parameters(plain) if inspect.isfunction(plain) else signature(function).parameters
    return function(*arguments, **{name: one for name, one in optional.items() if name in taken})


@cache
def _keywords(cls: type) -> tuple[str, ...] | None:
    """The names that a constructor takes, or `None` if it takes any."""
    for name, value in vars(cls).items():
        if isinstance(value, _UNUSED_FIELD):
            raise OptionError(f"{cls.__name__} needs @attrs.frozen, for its option {name!r}")
    constructor = cls.__init__  # type: ignore[misc]
    if constructor is object.__init__:
        return ()
    _, *parameters = signature(constructor).parameters.values()
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return None
    return tuple(parameter.name for parameter in parameters)


class Configurable:
    """Something with options. A misspelled one is an `OptionError` that suggests the right one."""

    __slots__ = ()

    def __new__(cls, *values: Any, **options: Any) -> Self:
        if (keywords := _keywords(cast(type, cls))) is not None:
            check_names(options, keywords)
        return super().__new__(cls)

    def __repr__(self) -> str:
        """It can be pasted back, and leaves out the options that have their defaults."""
        arguments = ", ".join(f"{name}={value!r}" for name, value in chosen_values(self).items())
        return f"{type(self).__name__}({arguments})"
