"""Games by name, and the extras that they offer."""

from collections.abc import Iterator
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, TypeVar, overload

from boardgames.core.errors import OptionError
from boardgames.core.messages import describe_error, quote, unknown
from boardgames.core.protocol import Game
from boardgames.core.signals import reraise_interruption
from boardgames.options.building import Template, build, class_of, innermost

GameT = TypeVar("GameT", bound=Game[Any])

ENTRY_POINT_GROUP = "boardgames.games"

# Filled by the top-level package, so that this layer names no game.
BUILT_IN: dict[str, str] = {}


def _registered() -> dict[str, str]:
    # Imported here because it takes longer than the whole library.
    from importlib.metadata import entry_points

    installed = sorted((entry.name, entry.value) for entry in entry_points(group=ENTRY_POINT_GROUP))
    return BUILT_IN | {name: target for name, target in installed if name not in BUILT_IN}


def games() -> tuple[str, ...]:
    """The names of the built-in games, and of those that installed packages register."""
    return tuple(_registered())


@overload
def load(game: str, /, **options: Any) -> Game[Any]: ...


@overload
def load(game: GameT | type[GameT], /, **options: Any) -> GameT: ...


def load(game: str | Game[Any] | type[Game[Any]], /, **options: Any) -> Game[Any]:
    """Build a game with these options. A variant takes those of its base too.

    Args:
        game: A registered name, `"module:Class"`, a class, or a game to differ from. Unlike
            `attrs.evolve`, this lets defaults follow: a larger board gets more pieces.
        options: The values that are not the defaults.

    Raises:
        OptionError: The game or an option is unknown, or a value is not allowed.
    """
    return build(template_for(game), options)


def template_for(game: Template | str) -> Template:
    if isinstance(game, str):
        return find_game(game)
    if not issubclass(class_of(game), Game):
        raise OptionError(f"{quote(game)} is not a game, a game's class or a game's name")
    return game


def find_game(name: str) -> Template:
    """What a registered name or `module:Class` refers to."""
    found = import_object(name if ":" in name else _target_of(name))
    if isinstance(found, Game) or (isinstance(found, type) and issubclass(found, Game)):
        if missing := getattr(found, "__abstractmethods__", None):
            raise OptionError(f"{quote(name)} does not define {', '.join(sorted(missing))}")
        return found
    raise OptionError(f"{quote(name)} is not a game: it must be a subclass of boardgames.Game")


def _target_of(name: str) -> str:
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    registered = _registered()
    if name not in registered:
        raise OptionError(unknown("game", name, registered))
    return registered[name]


def name_of(template: Template) -> str:
    """The name that `find_game` takes for this game: the registered one, or `module:Class`."""
    cls = class_of(template)
    for table in (BUILT_IN.copy, _registered):
        for name, target in table().items():
            # Comparing the names first avoids importing every registered game.
            if target.endswith(f":{cls.__qualname__}") and import_object(target) is cls:
                return name
    return f"{cls.__module__}:{cls.__qualname__}"


def import_object(target: str) -> Any:
    """What `module:attribute` refers to."""
    if not isinstance(target, str):
        raise OptionError(f"cannot load {quote(target)}: name it as text, 'module:attribute'")
    try:
        return resolve_name(target)
    except (
        Exception,
        SystemExit,
    ) as error:  # Importing runs a user's code, which may raise anything.
        reraise_interruption(error)
        raise OptionError(f"cannot load {quote(target)}: {describe_error(error)}") from error


def options_in(template: Template, position: str) -> dict[str, Any]:
    """The options that a position in the game's notation implies."""
    return dict(extra(innermost(template), "options_in", lambda _: {})(position))


def extra(template: Template, name: str, default: Any = None) -> Any:
    """An extra that a game offers, imported on first use."""
    target = template.extras.get(name)
    return default if target is None else import_object(target)


def templates() -> Iterator[tuple[str, Template]]:
    """The registered games that load, by name. `boardgames list` reports the others."""
    for name in games():
        with suppress(OptionError):
            yield name, find_game(name)


def extras_named(name: str) -> list[tuple[Template, Any]]:
    """Each registered game that offers this extra, with the extra."""
    return [(game, extra(game, name)) for _, game in templates() if name in game.extras]
