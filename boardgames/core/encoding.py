"""The protocol for encoding a game's views and moves as numbers, for training."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol


class Encoding(Protocol):
    """A game's extra `encoding` is a class like this, built from the game.

    Attributes:
        moves: Every move that can ever be legal. Its place here is its action number.
        shape: The shape of an observation.
    """

    moves: Sequence[Any]
    shape: tuple[int, ...]

    def observe(self, view: Any) -> Iterable[float]:
        """A seat's view as numbers from 0 to 1, with the last axis changing fastest."""


def one_hot(value: object, values: Iterable[object]) -> list[float]:
    return [float(value == candidate) for candidate in values]
