"""Views as arrays, and moves as action numbers."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.core.protocol import Game, State, View, hides_something, without_secrets
from boardgames.core.rule import Rule
from boardgames.core.seating import base_view
from boardgames.core.variant import unwrapped
from boardgames.learning.symmetry import ArraySymmetry, places_of_numbers
from boardgames.learning.variants import encoding_of
from boardgames.options.building import class_of, layers_of
from boardgames.options.domains import Integer
from boardgames.options.fields import Option, plain_number
from boardgames.options.registry import load

Arrays = tuple[NDArray[np.float32], NDArray[np.bool_]]

_LAYOUT = Option("layout", Integer(1, 2))
# NumPy takes these faster than the types that they stand for.
_FLOAT, _BOOL = np.dtype(np.float32), np.dtype(np.bool_)


class Encoder:
    """Turns views into observations and masks, and moves into action numbers.

    Args:
        game: A game, a variant, or a game's name.
        layout: 1 or 2. The newer one has all numbers of the older, and more where a game has more
            to show. Actions are the same in both.

    Raises:
        OptionError: The game has no extra `encoding`, or a rule lacks a hook that it needs.

    Attributes:
        game: The rules.
        layout: The layout of observations.
        moves: The move that each action number stands for.
        shape: The shape of one observation.
    """

    def __init__(self, game: Game[Any] | str, *, layout: int = 1) -> None:
        self.game: Game[Any] = game if isinstance(game, Game) else load(game)
        self.layout: int = _LAYOUT.check(plain_number(layout))
        self._encoding = encoding_of(self.game, self.layout)
        self.moves = tuple(self._encoding.moves)
        self.shape = tuple(self._encoding.shape)
        start, self._hides = self.game.start(0), hides_something(self.game)
        self._view_type = type(start.view(start.player))
        self._checked_game = self.game
        self._is_other_options = lru_cache(64)(self._differs_only_in_options)
        self._is_related = lru_cache(64)(self._has_a_base_encoded_alike)

    def encode(self, views: Iterable[View[Any]]) -> Arrays:
        """New arrays of observations and masks, with one row for each view.

        Observations are `float32`. A mask is `True` at the legal actions, so it is all `False` for
        a seat that is not to move. A state without secrets serves as its mover's view.

        Raises:
            OptionError: A view is a state with secrets, a spectator's, or of another game. Other
                options of the same game are taken if they give the same shape and moves.
        """
        if type(views) is not list and not isinstance(views, Iterable):
            raise OptionError(f"this needs a list of views, such as [view], not {quote(views)}")
        batch = list(views)
        for row, view in enumerate(batch):
            if not self._is_usual(view):
                batch[row] = self._checked(view)
        return self._arrays(batch)

    def _encode_related(self, view: View[Any]) -> Arrays:
        """One view, which may also be of a variant, a base or a sibling with the same encoding."""
        if self._is_usual(view):
            return self._arrays([view])
        view = _seat_view(view)
        if view.game == self.game or not self._is_related(view.game):
            return self.encode([view])
        return self._arrays([view], [base_view(view)])

    def _has_a_base_encoded_alike(self, game: Game[Any]) -> bool:
        base, own = unwrapped(game), unwrapped(self.game)
        has_rules = any(isinstance(layer, Rule) for layer in layers_of(self.game))
        if has_rules or base.extras.get("encoding") != own.extras.get("encoding"):
            return False
        other = encoding_of(base, self.layout)
        fewer, more = sorted([set(other.moves), set(self.moves)], key=len)
        return tuple(other.shape) == self.shape and fewer <= more

    def _arrays(self, views: list[View[Any]], observed: list[View[Any]] | None = None) -> Arrays:
        arrays = observations, masks = self._zeros(len(views))
        if views:
            self._encoding.fill(observed or views, observations)
            self._encoding.fill_masks(views, masks)
        return arrays

    def _zeros(self, rows: int) -> Arrays:
        return np.zeros((rows, *self.shape), _FLOAT), np.zeros((rows, len(self.moves)), _BOOL)

    def _is_usual(self, view: View[Any]) -> bool:
        """Spares most views the slower checks."""
        is_alike = type(view) is self._view_type and view.game is self._checked_game
        return is_alike and not (self._hides and view.seat is None)

    def _checked(self, view: View[Any]) -> View[Any]:
        view = _seat_view(view)
        if (game := view.game) is not self._checked_game:
            if game != self.game and not self._is_other_options(game):
                raise OptionError(f"the view is of {game!r}, and the encoder is for {self.game!r}")
            self._checked_game = game
        return view

    def _differs_only_in_options(self, game: Game[Any]) -> bool:
        """And in none that changes the shape or the moves."""
        if list(map(class_of, layers_of(game))) != list(map(class_of, layers_of(self.game))):
            return False
        other = encoding_of(game, self.layout)
        return (tuple(other.shape), tuple(other.moves)) == (self.shape, self.moves)

    def index(self, move: Any) -> int:
        """The action number of a move, which is given as a value or as `str(move)`.

        Raises:
            OptionError: The game has no such move.
        """
        try:
            action = self._encoding._action_of.get(move)
        except TypeError:  # No move is unhashable.
            action = None
        if action is None and isinstance(move, str):
            action = self._action_by_text.get(move)
        if action is None:
            raise OptionError(f"{quote(move)} is not among the moves of {self.game!r}")
        return action

    @cached_property
    def _action_by_text(self) -> dict[str, int]:
        return {str(move): action for action, move in enumerate(self.moves)}

    def actions(self, view: View[Any]) -> list[int]:
        """The action numbers of `view.legal_moves()`, in that order."""
        return self._encoding.actions(view if self._is_usual(view) else self._checked(view))

    @cached_property
    def symmetries(self) -> tuple[ArraySymmetry, ...]:
        """The game's symmetries, the identity first. Every game has at least that one."""
        offered = list(self._encoding.symmetries()) or [([0], lambda move: move)]
        return tuple(
            ArraySymmetry(
                self.shape,
                places_of_numbers(parts, self.shape),
                np.array([self.index(image(move)) for move in self.moves], np.intp),
            )
            for parts, image in offered
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), layout=self.layout), (self.game,)

    def __repr__(self) -> str:
        return f"Encoder({self.game!r}, layout={self.layout})"


def _seat_view(view: View[Any]) -> View[Any]:
    """What may be encoded for a view or a state: nothing in it is secret from its seat."""
    if not isinstance(view, View):
        raise OptionError(f"this needs a seat's view, not {quote(view)}")
    if view.seat is None:
        raise OptionError("this needs a seat's view, and a spectator has no seat")
    if isinstance(view, State) and view.game.has_secrets:
        raise OptionError(
            f"a state of {view.game!r} holds every secret; give a seat's view of it, "
            "such as state.view(state.player)"
        )
    return without_secrets(view) if view.game.has_chance else view
