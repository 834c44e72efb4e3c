"""Fixing options of a game that another game wraps."""

from contextlib import suppress
from typing import Any, TypeVar, cast

import attrs

from boardgames.core.errors import OptionError
from boardgames.core.messages import quote, unknown
from boardgames.core.protocol import Game
from boardgames.options.building import PINS, build, options_of, values_of, with_default

GameT = TypeVar("GameT", bound=Game[Any])


def pinned(default: GameT, /, **values: Any) -> GameT:
    """Declare a variant's `base`, with options that must keep these values.

    They get no flag, and checks do not vary them. A base that leaves such an option at its default
    is given the value. One that chose another is refused, and so is one in which the name is a
    fixed attribute with another value, such as Tak's `seats`.

    Args:
        default: The base that is used unless another is given.
        values: The pinned options.
    """
    if not isinstance(default, Game):
        raise OptionError(f"pinned takes a game first, and {quote(default)} is not one")
    for name in values:
        if not hasattr(default, name):
            raise OptionError(unknown("option", name, options_of(default)))

    # As the game holds them: stones=(30, 30) is 30.
    options = values_of(default).keys() & values
    built = values_of(build(default, {name: values[name] for name in options}))
    values |= {name: built[name] for name in options}

    def pin(game: Any, owner: object) -> Any:
        return _with_pins(game, values, type(owner).__name__) if isinstance(game, Game) else game

    field = attrs.field(
        default=_with_pins(default, values, "this variant"),
        converter=attrs.Converter(pin, takes_self=True),
        metadata={PINS: values},
    )
    return cast(GameT, field)


def _with_pins(game: Game[Any], pins: dict[str, Any], owner: str) -> Game[Any]:
    options, missing = values_of(game), {}
    for name, wanted in pins.items():
        found = options[name] if name in options else getattr(game, name, None)
        if found == wanted:
            continue
        if name not in options or _is_chosen(game, name):
            raise OptionError(
                f"{owner} needs {name}={wanted!r}, and {quote(game)} has {quote(found)}"
            )
        missing[name] = wanted
    return build(game, missing) if missing else game


def _is_chosen(game: Game[Any], name: str) -> bool:
    with suppress(OptionError):
        return with_default(game, name) != game
    return True
