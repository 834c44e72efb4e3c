"""Symmetries as permutations of arrays."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from boardgames.core.errors import OptionError
from boardgames.core.messages import quote

ArrayT = TypeVar("ArrayT")


class ArraySymmetry:
    """A symmetry of the game, such as a turn of the board, as it acts on an encoder's arrays.

    Observations and policies are NumPy arrays or PyTorch tensors, with any axes before their own.
    """

    def __init__(
        self, shape: tuple[int, ...], places: NDArray[np.intp], actions: NDArray[np.intp]
    ) -> None:
        self._shape, self._actions = shape, actions
        self._number_sources, self._action_sources = np.argsort(places), np.argsort(actions)

    def observations(self, observations: ArrayT) -> ArrayT:
        """The observations of the changed positions."""
        return _permuted("observations", observations, self._shape, self._number_sources)

    def policies(self, policies: ArrayT) -> ArrayT:
        """The same for arrays that have a number for each action, such as policies and masks."""
        return _permuted("policies", policies, self._actions.shape, self._action_sources)

    def actions(self, actions: Any) -> NDArray[np.intp]:
        """The action numbers of the changed moves."""
        numbers, last = np.asarray(actions), len(self._actions) - 1
        is_whole = numbers.dtype.kind in "iu"
        if numbers.size and not (is_whole and 0 <= numbers.min() <= numbers.max() <= last):
            raise OptionError(f"actions are whole numbers from 0 to {last}, not {quote(actions)}")
        images: NDArray[np.intp] = self._actions[numbers.astype(np.intp)]
        return images

    @cached_property
    def inverse(self) -> "ArraySymmetry":
        """The symmetry that undoes this one."""
        return ArraySymmetry(self._shape, self._number_sources, self._action_sources)


def _permuted(what: str, array: ArrayT, shape: tuple[int, ...], sources: Any) -> ArrayT:
    given: Any = array if hasattr(array, "shape") else np.asarray(array)
    if tuple(given.shape[-len(shape) :]) != shape:
        raise OptionError(f"the shape of {what} must end in {shape}, and is {tuple(given.shape)}")
    permuted: ArrayT = given.reshape(-1, len(sources))[:, sources].reshape(given.shape)
    return permuted


def places_of_numbers(parts: Sequence[int], shape: tuple[int, ...]) -> NDArray[np.intp]:
    """Where each number of an observation goes, given where each of its equal parts goes."""
    size = prod(shape)
    if not len(parts) or size % len(parts) or sorted(parts) != list(range(len(parts))):
        raise OptionError(
            f"a symmetry of the encoding is no permutation of equal parts of the shape {shape}"
        )
    return np.arange(size).reshape(len(parts), -1)[list(parts)].ravel()
