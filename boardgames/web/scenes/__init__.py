"""What the page is told about each game."""

from boardgames.core.building import Template, for_class_of
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from boardgames.web.scenes.plain import Scene
from boardgames.web.scenes.tak import TakScene
from boardgames.web.scenes.taki import TakiScene
from boardgames.web.scenes.tapatan import TapatanScene

_SCENES: dict[type, Scene] = {Tak: TakScene(), Tapatan: TapatanScene(), Taki: TakiScene()}
_PLAIN = Scene()


def scene_for(game: Template) -> Scene:
    return for_class_of(game, _SCENES, _PLAIN)
