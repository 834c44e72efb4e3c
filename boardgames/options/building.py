"""Building a game from option values. A variant's options include those of its base."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from boardgames.core.configurable import check_names, chosen_values, own_values
from boardgames.core.errors import OptionError
from boardgames.core.protocol import Game
from boardgames.core.variant import Variant
from boardgames.options.fields import Option, own_options

# A class, or a game whose values serve as the defaults.
Template = Game[Any] | type[Game[Any]]


def class_of(template: Template) -> type[Game[Any]]:
    return template if isinstance(template, type) else type(template)


def base_of(template: Template) -> Game[Any] | None:
    if isinstance(template, Variant):
        return template.base
    if not issubclass(class_of(template), Variant):
        return None
    default = own_options(class_of(template))["base"].default
    base = default.factory() if hasattr(default, "factory") else default
    if not isinstance(base, Game):
        raise OptionError(
            f"{class_of(template).__name__} does not say which game it changes: "
            "make it an attrs class, and give its field `base` a game as the default"
        )
    return base


def innermost(template: Template) -> Template:
    """The game beneath any number of variants."""
    base = base_of(template)
    return template if base is None else innermost(base)


def about(template: Template) -> str:
    """The class's own docstring; an inherited one would describe the protocol."""
    return inspect.cleandoc(class_of(template).__doc__ or "")


def options_of(template: Template) -> dict[str, Option]:
    """All options of a game, by name."""
    options = dict(own_options(class_of(template)))
    if not isinstance(template, type):
        for name, value in chosen_values(template).items():
            options[name] = attrs.evolve(options[name], default=value, depends_on=None)
    if (base := base_of(template)) is None:
        return options
    del options["base"]
    return options_of(base) | options


def values_of(game: Game[Any]) -> dict[str, Any]:
    """The values of all options of a game, by name."""
    values = own_values(game)
    if not isinstance(game, Variant):
        return values
    game._check_bases()  # Again, since a subclass may have replaced the check at construction.
    return values_of(values.pop("base")) | values


def bases_of(template: Template) -> list[type[Game[Any]]]:
    """The classes of the games that a variant wraps, from the outside in."""
    base = base_of(template)
    return [] if base is None else [type(base), *bases_of(base)]


def build_nested(templates: Sequence[Template], values: Mapping[str, Any]) -> Game[Any]:
    """The first, wrapped around the others in place of its own bases."""
    outer, *inner = templates
    if not inner:
        return build(outer, values)
    if not issubclass(cls := class_of(outer), Variant):
        raise OptionError(f"{cls.__name__} is no variant, so it has no base")
    own = {name: values[name] for name in own_options(cls) if name in values}
    base = build_nested(inner, {name: values[name] for name in values if name not in own})
    return _construct(cls, own | {"base": base})


def build(template: Template, values: Mapping[str, Any]) -> Game[Any]:
    """A game with these values, and the template's for the other options."""
    cls, options = class_of(template), options_of(template)
    check_names(values, options)
    own = {} if isinstance(template, type) else chosen_values(template)
    own |= {name: value for name, value in values.items() if name in own_options(cls)}
    if (base := base_of(template)) is not None:
        own["base"] = build(base, {name: values[name] for name in values if name not in own})
    return _construct(cls, own)


def _construct(cls: type[Game[Any]], own: Mapping[str, Any]) -> Game[Any]:
    for name, option in own_options(cls).items():
        if option.required and name not in own:
            raise OptionError(f"{cls.__name__} needs a value for its option {name!r}")
    try:
        return cls(**own)
    except OptionError:
        raise
    except ValueError as error:  # From a validator that the game's author wrote.
        raise OptionError(str(error.args[0] if error.args else error)) from error


def within_caps(template: Template, values: Mapping[str, Any]) -> dict[str, Any]:
    """Stored values, each lowered to its option's cap. No stored game is long enough to differ."""
    caps = {name: getattr(one.domain, "cap", None) for name, one in options_of(template).items()}
    return {
        name: min(value, caps.get(name) or value) if type(value) is int else value
        for name, value in values.items()
    }
