"""A game's symmetries, which it offers by the extra `symmetries`."""

from collections.abc import Callable
from typing import Any

import attrs

from boardgames.core.added_move import AddedMove
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.core.protocol import Game
from boardgames.core.seating import seated, unseated
from boardgames.core.variant import Variant
from boardgames.options.building import Template, owner_of, starts_as_declared
from boardgames.options.registry import extra


@attrs.frozen
class Symmetry:
    """A change of a position, such as turning the board, that changes nothing about the play.

    Attributes:
        name: Words that can follow "the position", such as `"turned clockwise"`.
        state: Gives the image of a state that is `without_history()`. The same seat is to move.
        move: Gives the image of a move.
    """

    name: str
    state: Callable[[Any], Any]
    move: Callable[[Any], Any]


def symmetries(game: Game[Any]) -> list[Symmetry]:
    """A game's symmetries, the identity first. There are none unless it offers them.

    A variant does not have those of its base, nor a subclass that defines `start` anew those of
    its parent, since their rules may tell the sides of the board apart.
    """
    return offered_symmetries(game) if starts_as_declared(game, "symmetries") else []


def offered_symmetries(game: Game[Any]) -> list[Symmetry]:
    """Those of the extra, also if it is inherited. A variant may only have copied its base's."""
    offer = extra(game, "symmetries")
    if offer is None or (offer is not base_symmetries and owner_of(game, "symmetries") is not game):
        return []
    found = list(offer(game))
    for other in (one for one in found if not isinstance(one, Symmetry)):
        raise OptionError(f"the extra symmetries gave {quote(other)}, not a Symmetry")
    return found


def base_symmetries(variant: Variant[Any]) -> list[Symmetry]:
    """The base's symmetries, as the extra of a variant that keeps them.

    They leave a rule's memory, and the moves that it adds as text, as they are.
    """
    return list(map(_lifted, symmetries(variant.base)))


def keeps_base_symmetries(variant: Template) -> bool:
    is_declared = extra(variant, "symmetries") is base_symmetries
    return is_declared and starts_as_declared(variant, "symmetries")


def lifted_move(image: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda move: move if isinstance(move, AddedMove) else image(move)


def _lifted(symmetry: Symmetry) -> Symmetry:
    def state(outer: Any) -> Any:
        outer = unseated(outer)
        return seated(outer._with_base(unseated(symmetry.state(outer.base))))

    return Symmetry(symmetry.name, state, lifted_move(symmetry.move))
