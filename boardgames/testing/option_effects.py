"""Whether each of a variant's own options makes a difference."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import Any

import attrs

from boardgames.core.protocol import Game, State
from boardgames.core.seating import base_view
from boardgames.options.building import build, layers_of, options_of, values_of
from boardgames.options.domains import Integer, Real
from boardgames.options.fields import Option
from boardgames.testing.contrast import contrast_play, inherits
from boardgames.testing.pair import Pair, play_in_step
from boardgames.testing.playouts import Plan

_MIN_GAMES = 10
_LIBRARY = __name__.partition(".")[0]


def option_effects(plans: Sequence[Plan], max_moves: int) -> dict[str, bool]:
    """Each game is played again beside one with another value, until the two differ.

    An option for which no other value is known, such as a text, is left out.
    """
    effects = {}
    for name, option in _own_options(plans[0].game).items():
        count = max(len(plans), _MIN_GAMES)
        if pairs := list(_pairs(option, name, list(islice(cycle(plans), count)))):
            try:
                effects[name] = play_in_step(pairs, max_moves, lambda _: None) is not None
            except Exception:  # The other value has broken the game, so it is read.
                effects[name] = True
    return effects


def _own_options(game: Game[Any]) -> dict[str, Option]:
    """Not those of the library's games, which need not matter on every board or under each rule."""
    names = {
        field.alias
        for layer in layers_of(game)
        for cls in type(layer).__mro__
        if cls.__module__.partition(".")[0] != _LIBRARY
        and (layer is game or layer is not layers_of(game)[-1])
        for field in vars(cls).get("__attrs_attrs__", ())
        if not field.inherited
    }
    return {name: option for name, option in options_of(game).items() if name in names}


def _pairs(option: Option, name: str, plans: Sequence[Plan]) -> Iterator[Plan]:
    for number, plan in enumerate(plans):
        with suppress(Exception):  # The game's own code may refuse a value in any way.
            if others := _other_values(option, values_of(plan.game)[name]):
                changed = build(plan.game, {name: others[number % len(others)]})
                yield attrs.evolve(plan, game=Pair(plan.game, changed, _contrast), variation=number)


def _other_values(option: Option, value: Any) -> list[Any]:
    domain = option.domain
    values = list(domain.example_values(value))
    if isinstance(domain, Integer | Real):
        ends = [end for end in (domain.low, domain.high) if end is not None]
        values = [*ends, *values] if ends or value is None else [value + 1, 2 * value + 1]
    return [other for other in values if other != value]


def _contrast(one: State[Any], other: State[Any]) -> str:
    """An option may also serve only the estimate, or what a player is shown."""
    if (how := contrast_play(one, other)) or one.is_terminal():
        return how
    if one.evaluate() != other.evaluate():
        return "the estimates differ"
    views = one.view(one.player), other.view(other.player)
    # Without a text of its own, a view would show the game's options.
    has_text = not inherits(base_view(views[0]), "__str__")
    return "the texts differ" if has_text and str(views[0]) != str(views[1]) else ""
