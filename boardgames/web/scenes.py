"""A game's scene, with what the variants around that game add to it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from boardgames.core.added_move import AddedMove, base_move
from boardgames.core.configurable import call_with_optional
from boardgames.core.protocol import Game, State, View, seat_names
from boardgames.core.rule import notes_of
from boardgames.core.seating import by_side, layered_views, sides_of
from boardgames.frontends import Scene, Step, analyst_class, has_no_more_positions, nearest_extra
from boardgames.options.building import Template, declaring_class, layers_of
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
        chosen, variants = nearest_extra(template, "scene")
        self._depth = len(variants)
        self._scene = scene = _shared_instance(chosen or Scene)
        self.script, self.bots, self.solvable = scene.script, scene.bots, scene.solvable
        self.default_bot, self.adviser = scene.default_bot, scene.adviser
        self.has_engine = analyst_class(template) is not None
        if variants:
            self._keep_what_suits(template, variants)

    def _keep_what_suits(self, template: Template, variants: Sequence[Template]) -> None:
        usable = set(available_players(template))
        if not all(map(has_no_more_positions, variants)):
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

    def _by_side(self, names: Sequence[str], view: View[Any]) -> Sequence[str]:
        sides = sides_of(view) if self._depth else None
        return by_side(names, sides) if sides else names

    def draw(self, view: View[Any], names: Sequence[str], recent: Sequence[Step]) -> dict[str, Any]:
        """The part of a snapshot that shows the position."""
        own, last_move = self._own_view(view), recent[-1].move if recent else None
        sides = self._by_side(names, view)
        steps = [
            Step(self._own_view(before), move, self._own_view(after), self._by_side(then, before))
            for before, move, after, then in recent
        ]
        scene = call_with_optional(
            self._scene.draw,
            own,
            base_move(last_move) if self._depth else last_move,
            names=sides,
            recent=steps,
            variant_view=view if self._depth else None,
        )
        if not self._depth:
            return {"scene": scene}
        base = {
            "names": sides,
            "seatNames": seat_names(own.game),
            "player": own.player,
            "viewer": own.seat,
        }
        return {"scene": scene, "base": base, "sides": sides_of(view), "notes": notes_of(view)}

    def describe_move(self, move: Any) -> dict[str, Any]:
        known = self._knows(move)
        return _describe_move(self._scene, move) if known else {"text": str(move), "added": True}

    def narrate(self, before: State[Any], move: Any, after: State[Any], names: list[str]) -> str:
        if type(self._scene).narrate is Scene.narrate:
            return ""
        if not self._knows(move):
            return f"{names[before.player]} played {move}."
        earlier, later = (self._own_view(state.view(None)) for state in (before, after))
        sides = self._by_side(names, before)
        return str(call_with_optional(self._scene.narrate, later, sides, before=earlier))

    def place(self, before: State[Any]) -> tuple[int, int] | None:
        if type(self._scene).place_in_log is Scene.place_in_log:
            return None
        return self._scene.place_in_log(self._own_view(before.view(None)))

    def starts_new_round(self, before: State[Any], after: State[Any]) -> bool:
        views = (self._own_view(state.view(None)) for state in (before, after))
        return self._scene.starts_new_round(*views)

    def illustrated_rules(self, game: Game[Any]) -> tuple[str, Mapping[str, str]] | None:
        """The scene's, unless a variant or subclass has replaced the rules that they retell."""
        *variants, own = layers_of(game)[: self._depth + 1]
        retold = declaring_class(own, "scene").extras.get("rules")
        if any(layer.extras.get("rules", retold) != retold for layer in (*variants, own)):
            return None
        return self._scene.illustrated_rules(own)
