"""Players from text: `name`, `name:key=value,key=value` or `module:Class:key=value`."""

from collections.abc import Callable, Mapping
from typing import Any

import attrs

from boardgames.core.building import Template
from boardgames.core.domains import Domain
from boardgames.core.errors import OptionError
from boardgames.core.options import Option, check_names
from boardgames.core.player import Player
from boardgames.core.registry import extra, import_object
from boardgames.core.settings import settings_of
from boardgames.core.wording import failure, quote, unknown
from boardgames.players.mcts import MCTSPlayer
from boardgames.players.minimax import MinimaxPlayer
from boardgames.players.perfect import PerfectPlayer
from boardgames.players.uniform import RandomPlayer

Factory = Callable[..., Player]

_SHARED: dict[str, Factory] = {
    "random": RandomPlayer,
    "minimax": MinimaxPlayer,
    "mcts": MCTSPlayer,
    "perfect": PerfectPlayer,
}


def available_players(game: Template) -> dict[str, Factory]:
    """The shared players and the game's own, by name."""
    return _SHARED | dict(extra(game, "players", {}))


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
