"""Which screen shows which game."""

from boardgames.cli.screen import Screen
from boardgames.cli.tak.screen import TakScreen
from boardgames.cli.taki import TakiScreen
from boardgames.cli.tapatan import TapatanScreen
from boardgames.core.building import Template, for_class_of, innermost
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan

_SCREENS: dict[type, type[Screen]] = {Tak: TakScreen, Tapatan: TapatanScreen, Taki: TakiScreen}


def screen_class(template: Template) -> type[Screen]:
    return for_class_of(innermost(template), _SCREENS, Screen)
