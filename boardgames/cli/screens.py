"""Which screen shows which game."""

from boardgames.cli.screen import Screen
from boardgames.cli.tak import TakScreen
from boardgames.cli.taki import TakiScreen
from boardgames.cli.tapatan import TapatanScreen
from boardgames.core.building import Template, base_of, class_of
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan

_SCREENS: dict[type, type[Screen]] = {Tak: TakScreen, Tapatan: TapatanScreen, Taki: TakiScreen}


def screen_class(template: Template) -> type[Screen]:
    if (base := base_of(template)) is not None:
        return screen_class(base)
    return next((_SCREENS[cls] for cls in class_of(template).__mro__ if cls in _SCREENS), Screen)
