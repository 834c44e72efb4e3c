"""Players from and to text: `name`, `name:key=value,key=value` or `module:Class:key=value`."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

from boardgames.core.configurable import check_names, chosen_values, signature
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote, unknown
from boardgames.core.player import Player, failure_cause
from boardgames.core.protocol import Game
from boardgames.options.building import Template, class_of, layers_of
from boardgames.options.domains import Boolean, Domain, Function, Integer, Real, Text, domain_of
from boardgames.options.fields import Option, own_options
from boardgames.options.registry import extra, extras_named, import_object, template_for

Factory = Callable[..., Player]

HUMAN = "human"
_SPEC = re.compile(r"(?P<name>[\w.-]+)(?P<class>:[^\W\d][\w.<>]*)?(:[\w-]+=.*)?", re.DOTALL)

# Filled by the top-level package with `module:Class` names, so that they load on first use.
SHARED_PLAYERS: dict[str, str] = {}


class ReadsFiles:
    """A built-in bot whose settings can name files. It reads them once, and its copies do not."""

    __slots__ = ()

    def _file_contents(self, game: Template) -> bytes:
        """Empty if it was given none. Raises `OptionError` if they do not suit the game."""
        raise NotImplementedError


def file_contents(player: object, game: Template) -> bytes:
    return player._file_contents(game) if isinstance(player, ReadsFiles) else b""


def available_players(game: Template) -> dict[str, Factory]:
    """The shared players, the game's own, and those of its bases that can play it, by name."""
    shared = {name: import_object(target) for name, target in SHARED_PLAYERS.items()}
    inherited = {
        name: factory
        for depth, layer in reversed(list(enumerate(layers_of(game))))
        for name, factory in extra(layer, "players", {}).items()
        if not _objection(name, layers_of(game), depth)
    }
    return shared | inherited


def _objection(name: str, layers: Sequence[Template], depth: int) -> str | None:
    """Why the bot of the layer at this depth cannot play under the variants above it."""
    plays = extra(layers[depth], "variant_players", {}).get(name)
    if depth == 0 or plays == "all":
        return None
    if plays != "forbidding":
        return f"knows only the rules of {class_of(layers[depth]).__name__} itself"
    variants: list[Any] = list(map(class_of, layers[:depth]))
    change = next(filter(None, (one._change_beyond_forbidding() for one in variants)), None)
    return change and f"plays only variants that just forbid moves, and {change}"


def check_can_play(name: str, game: Template) -> None:
    """Refuse a bot of a variant's base that cannot play the variant."""
    layers = layers_of(game)
    for depth, layer in enumerate(layers):
        if name in extra(layer, "players", {}):
            if objection := _objection(name, layers, depth):
                raise OptionError(f"the bot {name!r} {objection}; use minimax or mcts")
            return


def _suggested_bot(game: Template, *roles: str) -> str | None:
    """The game's own choice, or else that of the nearest base whose bot can play the game."""
    for depth, layer in enumerate(layers_of(game)):
        spec = next(filter(None, (extra(layer, role) for role in roles)), None)
        if spec and (depth == 0 or split_spec(spec)[0] in available_players(game)):
            return str(spec)
    return None


def default_bot(game: Template) -> str:
    """The opponent that a person gets unless they ask for another."""
    return _suggested_bot(game, "default_player") or "minimax"


def adviser(game: Template) -> str:
    """The bot that gives hints."""
    return _suggested_bot(game, "adviser", "default_player") or "minimax"


def quick_bot(games: Sequence[Template]) -> str:
    """A bot that plays all these games sensibly, and fast enough for hundreds of them."""
    suggested = {_suggested_bot(game, "quick_player") for game in games}
    return (len(suggested) == 1 and suggested.pop()) or "minimax:depth=2"


def split_spec(spec: str) -> tuple[str, str]:
    """The name and the settings."""
    before, equals, _ = spec.partition("=")
    if not equals:
        return spec.strip(), ""
    name, colon, _ = before.rpartition(":")
    if not colon:
        raise OptionError(f"write a player as name or name:key=value, not {quote(spec)}")
    return name.strip(), spec[len(name) + 1 :]


def make_player(spec: str, /, game: Template | str | None = None, **settings: Any) -> Player:
    """Build a bot from text, as after `-p`. `module:Class` imports that module.

    Args:
        spec: Such as `"minimax:depth=3"`.
        game: A game, its class or its name. Left out, the first that has such a bot is taken.
        settings: Further settings, which replace those in the text.

    Raises:
        OptionError: The bot or a setting is unknown, or a value is not allowed.
    """
    if not isinstance(spec, str):
        raise OptionError(f"a player is named by text, such as 'random', not by {quote(spec)}")
    template = _game_with_bot(spec) if game is None else template_for(game)
    factory = find_factory(spec, template)
    values = _read_settings(split_spec(spec)[1], factory) | settings
    try:
        player: Player = factory(**values)
    except OptionError:
        raise
    except BaseException as error:  # A user's constructor may raise anything.
        cause = failure_cause(error)
        raise OptionError(f"cannot build the player {quote(spec)}: {cause}") from error
    if not hasattr(player, "choose"):
        raise OptionError(f"{quote(spec)} is not a player: it has no choose method")
    return _checked(player, template)


def _checked(player: Player, game: Template) -> Player:
    """A wrong file is refused now, and not by a forfeit in the game."""
    file_contents(player, game)
    return player


def _game_with_bot(spec: str) -> Template:
    name = split_spec(spec)[0].lower()
    if name in SHARED_PLAYERS or ":" in name:
        return Game
    return next((game for game, bots in extras_named("players") if name in bots), Game)


def find_factory(spec: str, game: Template) -> Any:
    name, known = split_spec(spec)[0], available_players(game)
    if name.partition(":")[0].lower() in known and ":" in name:
        raise OptionError(f"write a player's settings as key=value, not {quote(spec)}")
    if ":" in name:
        return import_object(name)
    if name.lower() == HUMAN:
        raise OptionError("this needs a bot, and 'human' is a person")
    if name.lower() not in known:
        check_can_play(name.lower(), game)
        raise OptionError(unknown("player", name, [*known, HUMAN]))
    return known[name.lower()]


def is_human(player: object) -> bool:
    return isinstance(player, str) and player.strip().lower() == HUMAN


def as_bot(player: str | Player, game: Template) -> Player:
    """A player that is given as text or as an object."""
    if isinstance(player, str):
        return make_player(player, game)
    if isinstance(player, type) or not hasattr(player, "choose"):
        raise OptionError(
            f"{quote(player)} is not a player, such as RandomPlayer(), with a choose method"
        )
    return _checked(player, game)


def names_a_bot(name: str, game: Template) -> bool:
    """Whether a name in a record is a bot's. Any other, such as `Dr: No`, is a person's."""
    spec = _SPEC.fullmatch(name)
    return bool(spec and (spec["class"] or spec["name"] in available_players(game)))


def recorded_player(name: str, game: Template) -> str:
    """Who takes a seat when a record is resumed. A record cannot have code imported or run."""
    if not names_a_bot(name, game):
        return HUMAN
    factory = available_players(game).get(name.partition(":")[0])
    if factory is None or getattr(factory, "_runs_a_program", False):
        raise OptionError(
            f"a file cannot start the player {quote(name)}; "
            "name the players with -p for each seat, or with players="
        )
    return name


def _read_settings(settings: str, factory: Factory) -> dict[str, Any]:
    options, values = settings_of(factory), {}
    for setting in filter(str.strip, settings.split(",")):
        key, equals, text = setting.partition("=")
        if not equals:
            raise OptionError(f"write a player's settings as key=value, not {quote(setting)}")
        key = key.strip().replace("-", "_")
        if options and isinstance(factory, type) and attrs.has(factory):
            check_names([key], options)
        values[key] = options.get(key, Option(key, Domain())).parse(text)
    return values


# By name, since a module may leave its annotations unevaluated.
_BY_ANNOTATION: dict[str, Domain] = {
    "bool": Boolean(),
    "int": Integer(),
    "float": Real(),
    "str": Text(),
}


def settings_of(factory: Any) -> Mapping[str, Option]:
    """What a class or function takes by keyword, by name."""
    if isinstance(factory, type) and attrs.has(factory):
        return own_options(factory)
    try:
        parameters = signature(factory).parameters.values()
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
    options = settings_of(cls)
    if attrs.has(cls):
        return {
            name: value
            for name, value in chosen_values(player).items()
            if _is_plain(value) or isinstance(options[name].domain, Function)
        }
    return {
        name: value
        for name, value in getattr(player, "__dict__", {}).items()
        if name in options
        and _is_plain(value)
        and not (_is_plain(options[name].default) and value == options[name].default)
    }


def shown_settings(player: object) -> dict[str, Any]:
    """The settings that go into a player's name.

    In a class that declares no options, text could be a password, and an attribute may differ from
    its argument. So text is left out, and all is if the name could be used to build it again.
    """
    declared = attrs.has(type(player))
    if not declared and hasattr(player, "name"):
        return {}
    kinds = int | float | str | None if declared else int | float | None
    chosen = chosen_settings(player).items()
    return {
        name: value
        for name, value in chosen
        if name != "name" and (isinstance(value, kinds) or callable(value))
    }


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
