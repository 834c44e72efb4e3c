"""Building a game from option values. Its options include those of the games that it wraps."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import attrs

from boardgames.core.configurable import check_names, chosen_values, init_fields, own_values
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.core.protocol import Game
from boardgames.core.variant import Variant
from boardgames.options.fields import Option, own_options

# The key of a field's metadata that holds the values which its game must have.
PINS = "boardgames.pins"

# A class, or a game whose values serve as the defaults.
Template = Game[Any] | type[Game[Any]]


def class_of(template: Template) -> type[Game[Any]]:
    return template if isinstance(template, type) else type(template)


def base_of(template: Template) -> Game[Any] | None:
    if not issubclass(class_of(template), Variant):
        return None
    if (base := parts_of(template).get("base")) is None:
        raise OptionError(
            f"{class_of(template).__name__} does not say which game it changes: "
            "make it an attrs class, and give its field `base` a game as the default"
        )
    return base


def parts_of(template: Template) -> dict[str, Game[Any]]:
    """The games among a game's own options, by the option's name."""
    values = _defaults(template) if isinstance(template, type) else own_values(template)
    return {name: value for name, value in values.items() if isinstance(value, Game)}


@cache
def _defaults(cls: type) -> dict[str, Any]:
    def value(default: Any) -> Any:
        is_factory = isinstance(default, attrs.Factory)  # type: ignore[arg-type]
        return default.factory() if is_factory and not default.takes_self else default

    return {field.alias: value(field.default) for field in init_fields(cls)}


def games_within(game: Game[Any]) -> list[Game[Any]]:
    """A game, and all that it wraps at any depth."""
    return [game, *(one for part in parts_of(game).values() for one in games_within(part))]


def layers_of(template: Template) -> list[Template]:
    """A game and, if it is a variant, its bases, from the outside in."""
    base = base_of(template)
    return [template] if base is None else [template, *layers_of(base)]


def innermost(template: Template) -> Template:
    """The game beneath any number of variants."""
    return layers_of(template)[-1]


def owner_of(template: Template, extra: str) -> Template:
    """The layer that an extra was written for, since a variant may have copied its base's."""
    target = template.extras.get(extra)
    return [one for one in layers_of(template) if one.extras.get(extra) == target][-1]


def declaring_class(template: Template, extra: str) -> type[Game[Any]]:
    """The class that an extra was written for, since a subclass inherits or copies it."""
    classes = [cls for cls in class_of(template).__mro__ if issubclass(cls, Game)]
    return [cls for cls in classes if cls.extras.get(extra) == template.extras.get(extra)][-1]


def starts_as_declared(template: Template, extra: str) -> bool:
    """Whether a game's states are made as in the class that an extra was written for."""
    return class_of(template).start is declaring_class(template, extra).start


def about(template: Template) -> str:
    """The class's own docstring; an inherited one would describe the protocol."""
    return inspect.cleandoc(class_of(template).__doc__ or "")


class _Route(NamedTuple):
    """An option, the part that has it (`None` for the game itself), and its name there."""

    option: Option
    part: str | None
    name: str


def _routes(template: Template, parts: Mapping[str, Game[Any]]) -> dict[str, _Route]:
    cls = class_of(template)
    own = {name: one for name, one in own_options(cls).items() if name not in parts}
    if not isinstance(template, type):
        for name, value in chosen_values(template).items():
            if name in own:
                own[name] = attrs.evolve(own[name], default=value, depends_on=None)
    inner = {part: _routes(game, parts_of(game)) for part, game in parts.items()}
    pins = {field.alias: field.metadata.get(PINS, ()) for field in init_fields(cls)}
    routes = {}
    for part, options in inner.items():
        is_base = part == "base" and issubclass(cls, Variant)
        taken = {*own_options(cls)}.union(*(inner[other] for other in inner if other != part))
        for name, (option, _, _) in options.items():
            if name in pins[part]:
                option = attrs.evolve(option, pinned_by=cls.__name__, default=pins[part][name])
            if not is_base:
                # An invariant of such a game may rely on the part that it was written for.
                outer = f"{part}_{name}" if name in taken else name
                option = attrs.evolve(option, name=outer, is_varied=False, headline=False)
            routes[option.name] = _Route(option, part, name)
    return routes | {name: _Route(option, None, name) for name, option in own.items()}


def options_of(template: Template) -> dict[str, Option]:
    """The options of a game that are not pinned, by name."""
    base_of(template)
    routes = _routes(template, parts_of(template)).items()
    return {name: route.option for name, route in routes if not route.option.pinned_by}


def check_options(template: Template, names: Iterable[str]) -> None:
    """Refuse a name that `build` does not take. It takes pinned options and whole parts too."""
    layers = layers_of(template)
    known = {*_routes(template, parts_of(template))}.union(*map(parts_of, layers))
    if unknown := [name for name in names if name not in known]:
        check_names(unknown, options_of(template))


def values_of(game: Game[Any]) -> dict[str, Any]:
    """The values of all options of a game, pinned ones included, by name."""
    parts = parts_of(game)
    values: dict[str | None, Any] = {part: values_of(one) for part, one in parts.items()}
    values[None] = own_values(game)
    return {name: values[route.part][route.name] for name, route in _routes(game, parts).items()}


def bases_of(template: Template) -> list[type[Game[Any]]]:
    """The classes of the games that a variant wraps, from the outside in."""
    return list(map(class_of, layers_of(template)[1:]))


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
    cls, own = class_of(template), {} if isinstance(template, type) else chosen_values(template)
    own |= {name: value for name, value in values.items() if name in own_options(cls)}
    parts = {name: own.get(name, part) for name, part in parts_of(template).items()} | own
    parts = {name: part for name, part in parts.items() if isinstance(part, Game)}
    if "base" not in own:
        base_of(template)
    routes, given = _routes(template, parts), dict[str, dict[str, Any]]()
    for name, value in values.items():
        if name in own_options(cls):
            continue
        if name in routes:
            option, part, inner = routes[name]
            _check_pin(option, value)
        else:  # A whole part of a base, or else a mistake.
            check_options(template, [name])
            part, inner = "base", name
        given.setdefault(part or "", {})[inner] = value
    own |= {part: build(parts[part], inner) for part, inner in given.items() if part in parts}
    return _construct(cls, own)


def _check_pin(option: Option, value: object) -> None:
    if option.pinned_by and option.check(value) != option.default:
        raise OptionError(
            f"{option.pinned_by} pins {option.name} to {option.default_text}, "
            f"so it cannot be {quote(value)}"
        )


def with_default(game: Game[Any], name: str) -> Game[Any]:
    """The game with one option at its default, and all else as it is."""
    parts, own = parts_of(game), chosen_values(game)
    _, part, inner = _routes(game, parts)[name]
    if part is not None:
        return _construct(type(game), own | {part: with_default(parts[part], inner)})
    return _construct(type(game), {key: value for key, value in own.items() if key != name})


def has_default(game: Game[Any], name: str) -> bool:
    """Whether an option is at its default."""
    try:
        return with_default(game, name) == game
    except OptionError:  # It has no default, or none that suits the other options.
        return False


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
