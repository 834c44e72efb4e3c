"""A game's own laws, and those that a variant inherits from its bases."""

from collections.abc import Sequence
from typing import Any

import attrs

from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import unknown
from boardgames.core.rule import Rule
from boardgames.core.seating import layered_views
from boardgames.options.building import Template, class_of, layers_of
from boardgames.options.registry import extra
from boardgames.testing.trace import Invariant, Law, Trace, state_law


def own_laws(game: Template) -> list[Law]:
    """The laws of each layer from the inside out, less those that a rule above it breaks."""
    layers, laws = layers_of(game), dict[Invariant, Law]()
    known: set[str] = set()
    for depth, layer in reversed(list(enumerate(layers))):
        for name in _broken_by(layer):
            if name not in known:
                problem = unknown("law", name, sorted(known))
                raise OptionError(f"{class_of(layer).__name__}.breaks has an {problem}")
            laws = {check: law for check, law in laws.items() if law.name != name}
        for check in extra(layer, "laws", ()):
            law = laws.setdefault(check, _on_layer(state_law(check, "often"), layers, depth))
            known.add(law.name)
    return list(laws.values())


def _broken_by(layer: Any) -> Sequence[str]:
    names = layer.breaks if issubclass(class_of(layer), Rule) else ()
    return [names] if isinstance(names, str) else list(names)


def _on_layer(law: Law, layers: Sequence[Template], depth: int) -> Law:
    """The law, checked on the state that lies this many variants deep."""
    classes = list(map(class_of, layers))
    has_rule = any(issubclass(cls, Rule) for cls in classes[:depth])

    def check(trace: Trace) -> None:
        # A variant that makes states of its own may have none of the base's in them.
        for state in layered_views(trace.state)[depth : depth + 1]:
            try:
                law.check(attrs.evolve(trace, states=(state,)))
            except (AssertionError, BoardGamesError) as error:
                if not has_rule:
                    raise
                raise AssertionError(
                    f"{error}. This is a law of {classes[depth].__name__}. If your rule changes "
                    f"that on purpose, give its class `breaks = ({law.name!r},)`"
                ) from error

    return attrs.evolve(law, check=check) if depth else law
