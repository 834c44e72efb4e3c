"""The games that a server offers."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from boardgames.core.errors import OptionError
from boardgames.core.messages import unknown
from boardgames.options.building import Template, bases_of, build, class_of
from boardgames.options.registry import find_game, name_of, templates
from boardgames.web.scenes import GameScene

_PLAIN = Path(__file__).with_name("page") / "plain.js"


class Catalog:
    """Those that were named at the start, then the installed ones. A request imports nothing.

    Attributes:
        scripts: The scenes' scripts, by the name of the first game that has each.
    """

    def __init__(self, named: Sequence[str] = ()) -> None:
        own = {name: find_game(name) for name in named}
        for template in own.values():
            build(template, {})  # Say now why a game cannot be offered.
        self._named, installed = own, dict(templates())
        self.games, self.scripts = own | installed, {"plain": _PLAIN}
        for name, template in (installed | own).items():
            with suppress(OptionError):
                self.script_name(GameScene(template), name)

    def find(self, name: str) -> Template:
        """A table names its game by its class, even if it was offered under another name."""
        by_class = (game for game in self.games.values() if name_of(game) == name)
        if (template := self.games.get(name) or next(by_class, None)) is None:
            raise OptionError(unknown("game", name, self.games))
        return template

    def name_of(self, game: Template) -> str:
        """The name under which a stack of variants is offered, or else that of its class."""
        classes = class_of(game), bases_of(game)
        named = self._named.items()
        same = (name for name, one in named if (class_of(one), bases_of(one)) == classes)
        return next(same, None) or name_of(game)

    def script_name(self, scene: GameScene, game_name: str) -> str:
        """A script is served from its first use, since a record may wrap any imported game."""
        path = scene.script or _PLAIN
        if path not in self.scripts.values():
            is_taken = game_name in self.scripts
            self.scripts[f"{game_name}-{len(self.scripts)}" if is_taken else game_name] = path
        return next(name for name, known in self.scripts.items() if known == path)


def title_of(name: str) -> str:
    """What the page calls a game."""
    return name.rpartition(":")[2] if ":" in name else name.capitalize()
