"""Options are attrs fields, described once. Flags, records and strategies derive from it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar, cast

import attrs

from boardgames.core.configurable import init_fields
from boardgames.options.domains import Boolean, Choice, Domain, Integer, Real, domain_of

T = TypeVar("T")

_DESCRIPTION = "boardgames.option"


@attrs.frozen
class Option:
    """The description of one option."""

    name: str
    domain: Domain
    default: Any = attrs.Factory(lambda: attrs.NOTHING)
    help: str = ""
    headline: bool = False
    depends_on: str | None = None  # The option that sets this one's default.
    is_varied: bool = True  # Whether checks and comparisons vary it unasked.
    pinned_by: str | None = None  # The class that fixes its value.

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING

    @property
    def default_text(self) -> str:
        if self.depends_on:
            return f"by {self.depends_on}"
        return "required" if self.required else self.domain.format(self.default)

    @property
    def meaning(self) -> str:
        values = "" if isinstance(self.domain, Boolean) else f"Takes {self.domain.summary}."
        return f"{self.help} {values}".strip()

    def check(self, value: object) -> Any:
        try:
            return self.domain.check(value)
        except ValueError:
            raise self.domain.error_for(self.name, value) from None

    def parse(self, text: str) -> Any:
        try:
            value = self.domain.parse(text.strip())
        except ValueError:
            raise self.domain.error_for(self.name, text) from None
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
        low, high = map(Option("each bound", Integer(optional=True)).check, between)
        domain = Integer(low, high, can_be_off=default is None)
    if default is not attrs.NOTHING and not hasattr(default, "factory"):
        Option("the default", domain).check(default)
    return cast(T, option_in(domain, default, help, headline=headline))


def option_in(domain: Domain, default: Any, help: str, *, headline: bool = False) -> Any:
    """Like `option`, for any domain."""
    return _field(Option("", domain, default, help, headline))


def dependent_option(parent: str, domain: Domain, default: Callable[[Any], Any], help: str) -> Any:
    """An option whose default is computed from the value of an earlier option."""
    factory = attrs.Factory(lambda owner: default(getattr(owner, parent)), takes_self=True)
    return _field(Option("", domain, factory, help, depends_on=parent))


def option_like(cls: type, name: str) -> Any:
    """A class's option once more, for a subclass that lists its options in another order."""
    return _field(own_options(cls)[name])


def plain_number(value: Any) -> Any:
    """A NumPy scalar as Python's own number. Anything else stays as it is."""
    return value.item() if getattr(value, "shape", None) == () else value


def _field(description: Option) -> Any:
    def check(value: object, field: "attrs.Attribute[Any]") -> Any:
        is_number = isinstance(description.domain, Integer | Real)
        return attrs.evolve(description, name=field.name).check(
            plain_number(value) if is_number else value
        )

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
    for field in init_fields(cls):
        plain = Option("", domain_of(field.default), field.default)
        description = field.metadata.get(_DESCRIPTION, plain)
        described[field.alias] = attrs.evolve(description, name=field.alias)
    return described
