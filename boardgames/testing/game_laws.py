"""A game's own laws, those that its extras bring, and those that a variant inherits."""

from collections.abc import Sequence
from typing import Any

import attrs

from boardgames.analysis.symmetry import Symmetry, offered_symmetries
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import unknown
from boardgames.core.protocol import State
from boardgames.core.rule import Rule
from boardgames.core.seating import base_view, layered_views, seated, unseated
from boardgames.core.variant_state import VariantState
from boardgames.options.building import (
    Template,
    class_of,
    declaring_class,
    layers_of,
    starts_as_declared,
)
from boardgames.options.registry import extra
from boardgames.testing.contrast import require_equal
from boardgames.testing.trace import (
    DOES_NOT_APPLY,
    Law,
    Skip,
    Trace,
    law,
    require,
    sample_evenly,
    state_law,
)
from boardgames.testing.view_laws import hidden_cards_stay_hidden

_MOVES_TRIED = 4


def own_laws(game: Template) -> list[Law]:
    """The laws of each layer from the inside out. One that a rule above it breaks is skipped."""
    layers, laws = layers_of(game), dict[object, Law]()
    for depth, layer in reversed(list(enumerate(layers))):
        for name in _broken_by(layer):
            if name not in (known := sorted({law.name for law in laws.values()})):
                problem = unknown("law", name, known)
                raise OptionError(f"{class_of(layer).__name__}.breaks has an {problem}")
            reason = f"{class_of(layer).__name__} breaks it on purpose"
            laws |= {key: _skipped(law, reason) for key, law in laws.items() if law.name == name}
        for check in extra(layer, "laws", ()):
            laws.setdefault(check, _on_layer(state_law(check, "often"), layers, depth))
        if _is_held_to(layer, "symmetries"):
            laws[depth] = _on_layer(board_is_symmetric, layers, depth)
        if depth == len(layers) - 1 and (hiding := _law_of_hiding(layers)):
            laws[hiding.name] = hiding
    return list(laws.values())


def _broken_by(layer: Any) -> Sequence[str]:
    names = layer.breaks if issubclass(class_of(layer), Rule) else ()
    return [names] if isinstance(names, str) else list(names)


def _skipped(law: Law, reason: str) -> Law:
    return attrs.evolve(law, check=lambda _: Skip(reason))


def _is_held_to(layer: Template, name: str) -> bool:
    """A subclass with states and laws of its own is not held to an extra that it only inherits."""
    if name not in layer.extras:
        return False
    same_laws = layer.extras.get("laws") == declaring_class(layer, name).extras.get("laws")
    return same_laws or starts_as_declared(layer, name)


def _law_of_hiding(layers: Sequence[Template]) -> Law | None:
    hiding, base = hidden_cards_stay_hidden, layers[-1]
    if not _is_held_to(base, "exchange"):
        reason = f"{class_of(base).__name__} does not offer the extra `exchange`"
        return _skipped(hiding, reason) if base.has_secrets is True else None

    def check(trace: Trace) -> Skip | None:
        # A variant that makes states of its own may have none of the base's in them.
        has_base = isinstance(base_view(trace.state).game, class_of(base))
        return hiding.check(trace) if has_base else DOES_NOT_APPLY

    return _with_advice(attrs.evolve(hiding, check=check), layers, len(layers) - 1)


def _on_layer(law: Law, layers: Sequence[Template], depth: int) -> Law:
    """The law, checked on the state that lies this many variants deep."""

    def check(trace: Trace) -> Skip | None:
        states = layered_views(trace.state)[depth : depth + 1]
        return law.check(attrs.evolve(trace, states=(*states,))) if states else DOES_NOT_APPLY

    return _with_advice(attrs.evolve(law, check=check), layers, depth) if depth else law


def _with_advice(law: Law, layers: Sequence[Template], depth: int) -> Law:
    """Under a rule, a failure says how to declare that it is meant."""
    classes = list(map(class_of, layers))

    def check(trace: Trace) -> Skip | None:
        try:
            return law.check(trace)
        except (AssertionError, BoardGamesError) as error:
            raise AssertionError(
                f"{error}. This is a law of {classes[depth].__name__}. If your rule changes "
                f"that on purpose, give its class `breaks = ({law.name!r},)`"
            ) from error

    has_rule = any(issubclass(cls, Rule) for cls in classes[:depth])
    return attrs.evolve(law, check=check) if has_rule else law


@law("often")
def board_is_symmetric(trace: Trace) -> Skip | None:
    """Under each symmetry, a position has the same turn and result, and the images of its moves.

    A move's image leads to the image of where the move leads.
    """
    position = trace.state.without_history()
    if not (symmetries := offered_symmetries(position.game)):
        return DOES_NOT_APPLY
    if isinstance(position, VariantState):  # As it is when no further variant lies above it.
        position = seated(unseated(position))
    images = [symmetry.state(position) for symmetry in symmetries]
    require(images[0] == position, "the first symmetry must leave a position as it is")
    for symmetry, image in zip(symmetries, images, strict=True):
        _require_commutes(symmetry, position, image)
        require(
            all(one.state(image) in images for one in symmetries[:4]),
            "two symmetries in a row give one that is not listed; list them all",
        )
    return None


def _require_commutes(symmetry: Symmetry, position: State[Any], image: State[Any]) -> None:
    there = f"the position {symmetry.name}"
    names = "the real position", "the image"
    require_equal(position.outcome(), image.outcome(), f"{there} has another result", names)
    moves = position.legal_moves()
    require(not moves or image.player == position.player, f"{there} has another seat to move")
    expected = list(map(symmetry.move, moves))
    if set(expected) != set(image.legal_moves()):
        actual = image.legal_moves()
        lost = [
            f"{a} is legal here, but {b} is not"
            for a, b in zip(moves, expected, strict=True)
            if b not in actual
        ]
        more = [f"{move} is legal only" for move in actual if move not in expected]
        raise AssertionError(f"{[*lost, *more][0]} in {there}")
    for move in sample_evenly(moves, _MOVES_TRIED):
        after = position.apply_unchecked(move).without_history()
        turned = image.apply_unchecked(twin := symmetry.move(move)).without_history()
        problem = f"in {there}, {twin} does not do what {move} does here"
        require_equal(symmetry.state(after), turned, problem, ("the expected state", "the game's"))
