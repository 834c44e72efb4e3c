"""The move prior: how likely a move is to be the best. Compiled like `_board`."""

from array import array
from collections.abc import Sequence

import boardgames.tak._primitives as primitives

# Placements and spreads each have this many groups of features, with 2 ** 14 weights in a group.
GROUPS = 9
PRIOR_WEIGHTS = (2 * GROUPS) << 14
PRIOR_SCALE = 64


class Prior:
    """A linear softmax policy over `MoveFeatures`. Searches may share it."""

    def __init__(self, weights: Sequence[int]) -> None:
        self.weights = array("h", weights)
        self.table = primitives.vector_in(self.weights, PRIOR_WEIGHTS)
