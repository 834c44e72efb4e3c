"""The quantized evaluation network (NNUE). Compiled like `_board`.

The first layer has `width` units for each seat's view. Its sums are updated move by move. They are
clipped, the mover's view first, and go through the head's units to one score. The first of those
is linear.
"""

from array import array
from collections.abc import Callable, Sequence

import boardgames.tak._board as core
import boardgames.tak._primitives as primitives
import boardgames.tak.engine._inputs as inputs
from boardgames.tak._board import Board
from boardgames.tak._codes import zeros
from boardgames.tak._primitives import Vector
from boardgames.tak.engine._prior import Prior
from boardgames.tak.engine._roads import RoadInfo
from boardgames.tak.engine._tactical_inputs import MAX_TACTICAL_FEATURES, TacticalFeatures

MAX_WIDTH = 1024
WIDTH_STEP = 16
MAX_HEAD_UNITS = 64
# The quantization scales of the first layer and of the later weights.
FIRST_SCALE = 256
_HEAD_SHIFT = 7
HEAD_SCALE = 1 << _HEAD_SHIFT
# With no larger weight after the first layer, the head's sums fit in 32 bits.
MAX_HEAD_WEIGHT = 4000
_MAX_SCORE = 100_000
_BASIC_TERMS = 6


def weight_count(width: int, head_units: int, input_count: int = inputs.INPUTS) -> int:
    """The weights are one list: the first layer, its biases, the head, its biases, the output."""
    if width % WIDTH_STEP or not 0 < width <= MAX_WIDTH:
        raise ValueError(
            f"the width must be a multiple of {WIDTH_STEP} up to {MAX_WIDTH}, not {width}"
        )
    if head_units % 4 or not 0 < head_units <= MAX_HEAD_UNITS:
        raise ValueError(
            f"the head's units must be a multiple of 4 up to {MAX_HEAD_UNITS}, not {head_units}"
        )
    return (input_count + 1) * width + head_units * (2 * width + 2)


class Accumulator:
    """The first layer's sums over a board's stacks: White's view, then Black's."""

    terms: list[Vector]

    def __init__(self) -> None:
        self.memory: list[object] = []
        self.units = primitives.new_vector(self.memory, 2 * MAX_WIDTH)
        self.active = primitives.new_vector(self.memory, 2 * MAX_WIDTH)
        self.tactical = TacticalFeatures()
        if not core.COMPILED:
            vars(self).update(terms=zeros(_BASIC_TERMS + MAX_TACTICAL_FEATURES))
            self.levels = zeros(MAX_HEAD_UNITS)


class _LazyRows(dict[int, list[int]]):
    """Interpreted, computing all rows at the start would take seconds."""

    def __init__(self, compute: Callable[[int], None], length: int) -> None:
        self.compute, self.length = compute, length

    def __missing__(self, feature: int) -> list[int]:
        self[feature] = zeros(self.length)
        self.compute(feature)
        return self[feature]


class Network:
    """The weights for one board size, and their move prior if any. Searches may share it.

    The number of weights tells whether it has the tactical inputs.
    """

    heads: list[Vector]

    def __init__(
        self,
        size: int,
        width: int,
        head_units: int,
        weights: Sequence[int],
        prior: Prior | None = None,
    ) -> None:
        self.is_tactical = len(weights) != weight_count(width, head_units, inputs.BASIC_INPUTS)
        self.input_count = inputs.INPUTS if self.is_tactical else inputs.BASIC_INPUTS
        if len(weights) != (needed := weight_count(width, head_units, self.input_count)):
            raise ValueError(f"its shape needs {needed:,} weights, not {len(weights):,}")
        self.size, self.width, self.head_units = size, width, head_units
        self.prior = prior
        self.weights = numbers = array("h", weights)
        self.first = memoryview(numbers)
        self.memory: list[object] = []
        if not core.COMPILED:
            vars(self).update(rows=_LazyRows(self.compute_row, 2 * width), heads=zeros(2))
            self.head_biases = zeros(head_units)
            self.output = zeros(head_units)
        start = (self.input_count + 1) * width
        if max(map(abs, numbers[start:])) > MAX_HEAD_WEIGHT:
            raise ValueError(f"a weight after the first layer is beyond {MAX_HEAD_WEIGHT}")
        self._read_head(start)
        if core.COMPILED:
            self.rows = primitives.new_vector(self.memory, 2 * width * inputs.FEATURES)
            for feature in inputs.features_on(size, self.is_tactical):
                self.compute_row(feature)

    def _read_head(self, start: int) -> None:
        width, head_units, length = self.width, self.head_units, 2 * self.width
        # Black has a head with its halves swapped, so that the views need not be.
        for side in range(2):
            self.heads[side] = primitives.new_vector(self.memory, head_units * length)
            for unit in range(head_units):
                for source in range(length):
                    swapped = unit * length + (source + side * width) % length
                    self.heads[side][swapped] = self.first[start + unit * length + source]
        start += head_units * length
        for unit in range(head_units):
            self.head_biases[unit] = self.first[start + unit] * HEAD_SCALE
            self.output[unit] = self.first[start + head_units + unit]

    def compute_row(self, feature: int) -> None:
        width = self.width
        row = self._row(feature)
        for index in inputs.inputs_of(feature):
            for unit in range(width):
                row[unit] += self.first[width * index + unit]
                row[width + unit] += self.first[width * (index ^ 64) + unit]

    def _row(self, feature: int) -> Vector:
        return primitives.row_in(self.rows, feature, 2 * self.width)

    def start(self, acc: Accumulator, board: Board) -> None:
        if board.size != self.size:
            raise ValueError(f"the network is for {self.size}x{self.size}")
        biases, width = self.input_count * self.width, self.width
        for unit in range(width):
            acc.units[unit] = acc.units[width + unit] = self.first[biases + unit]
        for square in range(64):
            self._replace(acc, acc, 0, inputs.stack_feature(board, square))
            self._replace(acc, acc, 0, inputs.deep_feature(board, square))

    def update_acc(
        self, acc: Accumulator, board: Board, earlier: Accumulator, before: Board, move: int
    ) -> None:
        """Derive the accumulator after a move from the one before it."""
        square = move & 63
        self._update_square(acc, board, earlier, before, square)
        for _ in range(core.SQUARES_COVERED[move >> 8]):
            square += core.STEP[(move >> 6) & 3]
            self._update_square(acc, board, acc, before, square)

    def _update_square(
        self, acc: Accumulator, board: Board, source: Accumulator, before: Board, square: int
    ) -> None:
        old, new = inputs.stack_feature(before, square), inputs.stack_feature(board, square)
        self._replace(acc, source, old, new)
        if inputs.is_deep(before, square) or inputs.is_deep(board, square):
            old, new = inputs.deep_feature(before, square), inputs.deep_feature(board, square)
            self._replace(acc, acc, old, new)

    def _replace(self, acc: Accumulator, source: Accumulator, old: int, new: int) -> None:
        length = 2 * self.width
        primitives.add_difference(acc.units, source.units, self._row(old), self._row(new), length)

    def evaluate(
        self, acc: Accumulator, board: Board, info: RoadInfo, half_komi: int, threatened: bool
    ) -> int:
        """The mover's score: `FIRST_SCALE` times the log odds of winning."""
        side, length = board.side, 2 * self.width
        acc.terms[0] = acc.units
        acc.terms[1] = self._row(inputs.reserve_feature(board, 0))
        acc.terms[2] = self._row(inputs.reserve_feature(board, 1))
        acc.terms[3] = self._row(inputs.road_feature(board, info, side, False))
        acc.terms[4] = self._row(inputs.road_feature(board, info, side ^ 1, threatened))
        acc.terms[5] = self._row(inputs.lead_feature(board, half_komi))
        used = _BASIC_TERMS
        if self.is_tactical:
            acc.tactical.find(board, info)
            for index in range(acc.tactical.length):
                acc.terms[used] = self._row(inputs.BASIC_FEATURES + acc.tactical.features[index])
                used += 1
        primitives.clipped_sum(acc.active, acc.terms, used, FIRST_SCALE, length)
        primitives.multiply(acc.levels, self.heads[side], acc.active, self.head_units, length)
        score = self.output[0] * ((self.head_biases[0] + acc.levels[0]) >> _HEAD_SHIFT)
        for unit in range(1, self.head_units):
            level = (self.head_biases[unit] + acc.levels[unit]) >> _HEAD_SHIFT
            score += self.output[unit] * max(level, 0)
        return max(-_MAX_SCORE, min(score >> _HEAD_SHIFT, _MAX_SCORE))
