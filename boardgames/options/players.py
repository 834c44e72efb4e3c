"""Players from text: `name`, `name:key=value,key=value` or `module:Class:key=value`."""

from collections.abc import Callable, Mapping
from typing import Any

import attrs

from boardgames.core.configurable import check_names
from boardgames.core.errors import OptionError
from boardgames.core.messages import failure, quote, unknown
from boardgames.core.player import Player
from boardgames.options.building import Template
from boardgames.options.domains import Domain
from boardgames.options.fields import Option
from boardgames.options.registry import extra, import_object
from boardgames.options.settings import settings_of

Factory = Callable[..., Player]

# Filled by the top-level package with `module:Class` names, so that they load on first use.
SHARED_PLAYERS: dict[str, str] = {}


def available_players(game: Template) -> dict[str, Factory]:
    """The shared players and the game's own, by name."""
    shared = {name: import_object(target) for name, target in SHARED_PLAYERS.items()}
    return shared | dict(extra(game, "players", {}))


def default_bot(game: Template) -> str:
    """The opponent that a person gets unless they ask for another."""
    return str(extra(game, "default_player", "minimax"))


def adviser(game: Template) -> str:
    """The bot that gives hints."""
    return str(extra(game, "adviser", default_bot(game)))


def split_spec(spec: str) -> tuple[str, str]:
    """The name and the settings."""
    before, equals, _ = spec.partition("=")
    if not equals:
        return spec.strip(), ""
    name, colon, _ = before.rpartition(":")
    if not colon:
        raise OptionError(f"write a player as name or name:key=value, not {quote(spec)}")
    return name.strip(), spec[len(name) + 1 :]


def make_player(spec: str, game: Template, others: Mapping[str, Factory] | None = None) -> Player:
    """Build a player. `others` are further names that the caller offers."""
    name, settings = split_spec(spec)
    known = {**(others or {}), **available_players(game)}
    if name.partition(":")[0].lower() in known and ":" in name:
        raise OptionError(f"write a player's settings as key=value, not {quote(spec)}")
    if ":" in name:
        factory = import_object(name)
    elif (factory := known.get(name.lower())) is None:
        raise OptionError(unknown("player", name, known))
    values = _read_settings(settings, factory)
    try:
        player: Player = factory(**values)
    except OptionError:
        raise
    except Exception as error:  # A stranger's constructor may raise anything.
        raise OptionError(f"cannot build the player {quote(spec)}: {failure(error)}") from error
    if not hasattr(player, "choose"):
        raise OptionError(f"{quote(spec)} is not a player: it has no choose method")
    return player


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
