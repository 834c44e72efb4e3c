"""Options are attrs fields, described once. Flags, records and strategies derive from it."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Self, TypeVar, cast

import attrs

from boardgames.core.domains import Choice, Domain, Real, Switch, Whole, domain_of
from boardgames.core.errors import OptionError
from boardgames.core.wording import unknown

T = TypeVar("T")

_DESCRIPTION = "boardgames.option"
# What an option stays in a class that attrs has not seen.
_UNUSED_FIELD = type(attrs.field())


@attrs.frozen
class Option:
    """The description of one option."""

    name: str
    domain: Domain
    default: Any = attrs.Factory(lambda: attrs.NOTHING)
    help: str = ""
    headline: bool = False
    follows: str | None = None  # The option that sets this one's default.

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING

    @property
    def default_text(self) -> str:
        if self.follows:
            return f"by {self.follows}"
        return "required" if self.required else self.domain.format(self.default)

    @property
    def meaning(self) -> str:
        values = "" if isinstance(self.domain, Switch) else f"Takes {self.domain.summary}."
        return f"{self.help} {values}".strip()

    def check(self, value: object) -> Any:
        try:
            return self.domain.check(value)
        except ValueError:
            raise self.domain.refusal(self.name, value) from None

    def parse(self, text: str) -> Any:
        try:
            value = self.domain.parse(text.strip())
        except ValueError:
            raise self.domain.refusal(self.name, text) from None
        return self.check(value)


def option(
    default: T,
    help: str = "",
    *,
    choices: Sequence[Any] | None = None,
    between: tuple[float, float | None] | None = None,
    headline: bool = False,
) -> T:
    """Declare an option of a game or a player: a checked, keyword-only attrs field.

    A plain attrs field is an option too, but has no help and no bounds.

    Args:
        default: The default value. Its type is the option's type.
        help: What the option means, for `--help`.
        choices: The allowed values.
        between: The lowest and highest number. The highest may be `None`. With the default
            `None`, the option is a whole number that can be off.
        headline: Whether `boardgames variants` varies this option by default.
    """
    domain = domain_of(default)
    if choices is not None:
        domain = Choice(tuple(choices))
    elif between is not None and isinstance(default, float):
        domain = Real(low=between[0], high=between[1])
    elif between is not None:
        low, high = map(Option("each bound", Whole(optional=True)).check, between)
        domain = Whole(low, high, can_be_off=default is None)
    if default is not attrs.NOTHING and not hasattr(default, "factory"):
        Option("the default", domain).check(default)
    return cast(T, field_in(domain, default, help, headline=headline))


def field_in(domain: Domain, default: Any, help: str, *, headline: bool = False) -> Any:
    """Like `option`, for any domain."""
    return _field(Option("", domain, default, help, headline))


def field_following(leader: str, domain: Domain, default: Callable[[Any], Any], help: str) -> Any:
    """An option whose default is computed from the value of an earlier one, the leader."""
    factory = attrs.Factory(lambda owner: default(getattr(owner, leader)), takes_self=True)
    return _field(Option("", domain, factory, help, follows=leader))


def _field(description: Option) -> Any:
    def check(value: object, field: "attrs.Attribute[Any]") -> Any:
        return attrs.evolve(description, name=field.name).check(value)

    return attrs.field(
        default=description.default,
        converter=attrs.Converter(check, takes_field=True),
        kw_only=True,
        metadata={_DESCRIPTION: description},
    )


@cache
def own_options(cls: type) -> Mapping[str, Option]:
    """The options that a class's constructor takes, by name."""
    described = {}
    for field in attrs.fields(cls) if attrs.has(cls) else ():
        if field.init:
            plain = Option("", domain_of(field.default), field.default)
            described[field.alias] = attrs.evolve(
                field.metadata.get(_DESCRIPTION, plain), name=field.alias
            )
    return described


def own_values(owner: Any) -> dict[str, Any]:
    """An instance's option values, by name."""
    fields = attrs.fields(type(owner)) if attrs.has(type(owner)) else ()
    return {field.alias: getattr(owner, field.name) for field in fields if field.init}


def chosen_values(owner: Any) -> dict[str, Any]:
    """Those of an instance's option values that differ from the defaults."""
    cls: type = type(owner)
    options = own_options(cls)

    def default(name: str) -> Any:
        value = options[name].default
        if not hasattr(value, "factory"):
            return value
        return value.factory(owner) if value.takes_self else value.factory()

    return {name: value for name, value in own_values(owner).items() if value != default(name)}


def check_names(given: Iterable[str], known: Iterable[str]) -> None:
    """Refuse an option that does not exist."""
    names = list(known)
    for name in given:
        if name not in names:
            raise OptionError(unknown("option", name, names))


@cache
def _keywords(cls: type) -> tuple[str, ...] | None:
    """The names that a constructor takes, or `None` if it takes any."""
    for name, value in vars(cls).items():
        if isinstance(value, _UNUSED_FIELD):
            raise OptionError(f"{cls.__name__} needs @attrs.frozen, for its option {name!r}")
    constructor = cls.__init__  # type: ignore[misc]
    if constructor is object.__init__:
        return ()
    _, *parameters = inspect.signature(constructor).parameters.values()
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
