"""A game's scene, with what the variants around that game add to it."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from boardgames.core.added_move import AddedMove, base_move
from boardgames.core.configurable import call_with_optional
from boardgames.core.protocol import State, View, seat_names
from boardgames.core.rule import Rule, notes_of
from boardgames.core.seating import by_side, layered_views, sides_of
from boardgames.core.variant import Variant
from boardgames.frontends import Scene, inherited_extra
from boardgames.options.building import Template, class_of, layers_of
from boardgames.options.players import available_players, split_spec


@cache
def _shared_instance(cls: Callable[[], Scene]) -> Scene:
    return cls()


@lru_cache(maxsize=1 << 16, typed=True)
def _describe_move(scene: Scene, move: Any) -> dict[str, Any]:
    """Cached, since the legal moves are most of a snapshot and recur from turn to turn."""
    return {"text": str(move), **scene.describe_move(move)}


class GameScene:
    """Takes a game's views, and gives the scene those of the game that it was written for."""

    def __init__(self, template: Template) -> None:
        layers = layers_of(template)
        offered = [inherited_extra(layer, "scene", None) for layer in layers]
        # A variant may have copied the extras of its base.
        chosen = next(filter(None, offered), None)
        self._depth = max(at for at, one in enumerate(offered) if one is chosen) if chosen else 0
        self._scene = scene = _shared_instance(chosen or Scene)
        self.script, self.bots, self.solvable = scene.script, scene.bots, scene.solvable
        self.default_bot, self.adviser = scene.default_bot, scene.adviser
        if self._depth:
            self._keep_what_suits(template, layers[: self._depth])

    def _keep_what_suits(self, template: Template, variants: Sequence[Template]) -> None:
        usable = set(available_players(template))
        if not all(map(_has_no_more_positions, variants)):
            usable.remove("perfect")
            self.solvable = False

        def suits(spec: str) -> bool:
            return split_spec(spec)[0] in usable

        kept = {spec: label for spec, label in self.bots.items() if suits(spec)}
        self.bots = kept | {spec: one for spec, one in Scene.bots.items() if spec not in kept}
        self.default_bot = self.default_bot if suits(self.default_bot) else Scene.default_bot
        self.adviser = self.adviser if suits(self.adviser) else Scene.adviser

    def _own_view(self, view: View[Any]) -> Any:
        return layered_views(view)[self._depth] if self._depth else view

    def _knows(self, move: Any) -> bool:
        return not (self._depth and isinstance(move, AddedMove))

    def draw(self, view: View[Any], last_move: Any, names: Sequence[str]) -> dict[str, Any]:
        """The part of a snapshot that shows the position."""
        own = self._own_view(view)
        if not self._depth:
            return {"scene": self._scene.draw(own, last_move)}
        sides = sides_of(view) or range(len(names))
        base = {"names": by_side(names, sides), "seatNames": seat_names(own.game)}
        return {
            "scene": self._scene.draw(own, base_move(last_move)),
            "base": base | {"player": own.player, "viewer": own.seat},
            "notes": notes_of(view),
        }

    def describe_move(self, move: Any) -> dict[str, Any]:
        known = self._knows(move)
        return _describe_move(self._scene, move) if known else {"text": str(move), "added": True}

    def narrate(self, before: State[Any], move: Any, after: State[Any], names: list[str]) -> str:
        if type(self._scene).narrate is Scene.narrate:
            return ""
        if not self._knows(move):
            return f"{names[before.player]} played {move}."
        if self._depth and (sides := sides_of(before)):
            names = by_side(names, sides)
        earlier, later = (self._own_view(state.view(None)) for state in (before, after))
        return str(call_with_optional(self._scene.narrate, later, names, before=earlier))


def _has_no_more_positions(variant: Template) -> bool:
    """Whether the solver is sure to manage the variant if it manages the base."""
    cls: Any = class_of(variant)
    return not issubclass(cls, Rule) and cls.without_history is Variant.without_history
