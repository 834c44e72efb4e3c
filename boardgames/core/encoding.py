"""The base classes for encoding a game's views and moves as numbers, for training."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import prod
from typing import Any

from boardgames.core.errors import OptionError
from boardgames.core.messages import counted
from boardgames.core.protocol import Game, hides_something

MoveImage = Callable[[Any], Any]


class Encoding:
    """A game's extra `encoding`. A subclass sets `moves` and `shape`, and has `observe` or `fill`.

    Attributes:
        game: The rules.
        layout: The layout that was asked for. A game with nothing to add ignores it, and its
            constructor need not take it.
        moves: Every move that can ever be legal. Its place here is its action number.
        shape: The shape of an observation.
    """

    moves: Sequence[Any]
    shape: tuple[int, ...]

    def __init__(self, game: Game[Any], layout: int = 1) -> None:
        self.game: Any = game
        self.layout = layout

    def observe(self, view: Any) -> Iterable[float]:
        """A seat's view as numbers from 0 to 1, with the last axis changing fastest."""
        raise OptionError(f"{type(self).__name__} must define observe or fill")

    def fill(self, views: list[Any], observations: Any) -> None:
        """Write a batch into an array of zeros, one row a view. The default calls `observe`."""
        size = prod(self.shape)
        for view, row in zip(views, observations.reshape(-1, size), strict=True):
            if len(numbers := list(self.observe(view))) != size:
                raise OptionError(
                    f"the encoding's `observe` gave {counted(len(numbers), 'number')}, "
                    f"and its shape {self.shape} has {size:,}; give them as one flat list"
                )
            row[:] = numbers

    def actions(self, view: Any) -> list[int]:
        """The action numbers of `view.legal_moves()`, in that order."""
        moves = view.legal_moves()
        try:
            return list(map(self._action_of.__getitem__, moves))
        except KeyError as error:
            raise OptionError(
                f"the legal move {error.args[0]} has no action number; "
                "the encoding's `moves` or a rule's `all_added_moves` must list it"
            ) from None

    def fill_masks(self, views: list[Any], masks: Any) -> None:
        """Mark the legal actions in an array of `False`. The default calls `actions`."""
        flags, width = masks.data.cast("B"), len(self.moves)
        for row, view in enumerate(views):
            for action in self.actions(view):
                flags[row * width + action] = 1

    def symmetries(self) -> Iterable[tuple[Sequence[int], MoveImage]]:
        """Each symmetry, the identity first, as a permutation and a function on moves.

        The observation is cut into as many equal parts as the permutation is long, such as its
        squares or its single numbers. The permutation gives the place to which each part goes.
        """
        return ()

    def batch(self, states: list[Any]) -> "GameBatch":
        """What steps many games together, from these unfinished states."""
        return GameBatch(self, states)

    @cached_property
    def _action_of(self) -> dict[Any, int]:
        return {move: action for action, move in enumerate(self.moves)}


class GameBatch:
    """The games of a `VectorEnv`. This one keeps their states; a subclass may keep less."""

    def __init__(self, encoding: Encoding, states: list[Any]) -> None:
        self._encoding, self._states = encoding, states

    def get(self, row: int) -> Any:
        """The state of one game."""
        return self._states[row]

    def put(self, row: int, state: Any) -> None:
        """Replace one game with a start."""
        self._states[row] = state

    def advance(self, actions: list[int]) -> list[int]:
        """Make a move in each game, and return the rows of those that end.

        Raises:
            IllegalMoveError: Then no game has changed.
        """
        moves, pairs = self._encoding.moves, zip(self._states, actions, strict=True)
        self._states = [state.apply(moves[action]) for state, action in pairs]
        return [row for row, state in enumerate(self._states) if state.is_terminal()]

    def fill(self, observations: Any, masks: Any) -> list[int]:
        """Write the movers' views into arrays of zeros, and return the movers."""
        views = self._views()
        self._encoding.fill(views, observations)
        self._encoding.fill_masks(views, masks)
        return [view.player for view in views]

    def pick(self, fractions: list[float]) -> list[int]:
        """For each game, the action that lies so far through its `legal_moves`, from 0 to 1."""
        pairs = zip(map(self._encoding.actions, self._views()), fractions, strict=True)
        return [legal[int(fraction * len(legal))] for legal, fraction in pairs]

    def _views(self) -> list[Any]:
        if not hides_something(self._states[0].game):
            return self._states
        return [state.view(state.player) for state in self._states]
