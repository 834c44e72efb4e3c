"""The quantized evaluation network (NNUE). Compiled like `_board`.

The first layer has 64 units for each seat's view. Its sums are updated move by move. They are
clipped, the mover's view first, and go through 16 more units to one score. The first of those is
linear. The loops spell out their bounds, so that a C compiler can vectorize them.
"""

from collections import defaultdict
from collections.abc import Sequence

import boardgames.tak._board as core
import boardgames.tak.engine._inputs as inputs
from boardgames.tak._board import Board
from boardgames.tak._codes import zeros
from boardgames.tak.engine._inputs import INPUTS, inputs_of
from boardgames.tak.engine._roads import RoadInfo

VIEW_UNITS = 64
HEAD_UNITS = 16
# The quantization scales of the first layer and of the later weights.
FIRST_SCALE = 256
HEAD_SCALE = 128
# The weights are one list: the first layer, its biases, the head, its biases, and the output.
WEIGHTS = (INPUTS + 1) * VIEW_UNITS + HEAD_UNITS * (2 * VIEW_UNITS + 2)


class Accumulator:
    """The first layer's sums over a board's stacks: White's view, then Black's."""

    def __init__(self) -> None:
        if not core.COMPILED:
            self.units = zeros(128)
            self.whole = zeros(128)
            self.active = zeros(128)


class Network:
    """The weights for one board size. Searches may share it."""

    first: list[int]
    known: dict[int, bool]
    rows: dict[int, list[int]]

    def __init__(self, weights: Sequence[int]) -> None:
        if len(weights) != WEIGHTS:
            raise ValueError(f"a network has {WEIGHTS} weights, not {len(weights)}")
        self.weights = weights
        if not core.COMPILED:
            vars(self).update(first=zeros(WEIGHTS))
            vars(self).update(known=defaultdict(bool), rows=defaultdict(lambda: zeros(128)))
            self.head = [zeros(128) for _ in range(HEAD_UNITS)]
            self.head_biases = zeros(HEAD_UNITS)
            self.output = zeros(HEAD_UNITS)
        rest = iter(weights)
        for index in range((INPUTS + 1) * VIEW_UNITS):
            self.first[index] = next(rest)
        for unit in range(16):
            for source in range(128):
                self.head[unit][source] = next(rest)
        for unit in range(16):
            self.head_biases[unit] = next(rest) * HEAD_SCALE
        for unit in range(16):
            self.output[unit] = next(rest)

    def _row(self, feature: int) -> list[int]:
        if not self.known[feature]:
            self._compute_row(feature)
        return self.rows[feature]

    def _compute_row(self, feature: int) -> None:
        # Sum into a private buffer, since another thread may be computing the same row.
        row = Accumulator()
        for index in inputs_of(feature):
            for unit in range(64):
                row.units[unit] += self.first[64 * index + unit]
                row.units[64 + unit] += self.first[64 * (index ^ 64) + unit]
        for unit in range(128):
            self.rows[feature][unit] = row.units[unit]
        self.known[feature] = True

    def start(self, acc: Accumulator, board: Board) -> None:
        biases = INPUTS * VIEW_UNITS
        for unit in range(128):
            acc.units[unit] = self.first[biases + (unit & 63)]
        for square in range(64):
            _shift(
                acc.units, acc.units, self._row(0), self._row(inputs.stack_feature(board, square))
            )

    def update_acc(
        self, acc: Accumulator, board: Board, earlier: Accumulator, before: Board, move: int
    ) -> None:
        """Derive the accumulator after a move from the one before it."""
        square = move & 63
        source = earlier.units
        for _ in range(core.SQUARES_COVERED[move >> 8] + 1):
            old = self._row(inputs.stack_feature(before, square))
            _shift(acc.units, source, old, self._row(inputs.stack_feature(board, square)))
            source = acc.units
            square += core.STEP[(move >> 6) & 3]

    def evaluate(
        self, acc: Accumulator, board: Board, info: RoadInfo, half_komi: int, threatened: bool
    ) -> int:
        """The mover's score: 256 times the log odds of winning."""
        side = board.side
        first = self._row(inputs.reserve_feature(board, 0))
        second = self._row(inputs.reserve_feature(board, 1))
        mine = self._row(inputs.road_feature(board, info, side, False))
        theirs = self._row(inputs.road_feature(board, info, side ^ 1, threatened))
        lead = self._row(inputs.lead_feature(board, half_komi))
        for unit in range(128):
            total = acc.units[unit] + first[unit] + second[unit] + mine[unit] + theirs[unit]
            acc.whole[unit] = total + lead[unit]
        own, other = 64 * side, 64 - 64 * side
        for unit in range(64):
            acc.active[unit] = _clipped(acc.whole[own + unit])
            acc.active[64 + unit] = _clipped(acc.whole[other + unit])
        score = 0
        for unit in range(16):
            level = (self.head_biases[unit] + _dot(acc.active, self.head[unit])) >> 7
            score += self.output[unit] * (max(level, 0) if unit else level)
        return score >> 7


def _shift(target: list[int], source: list[int], old: list[int], new: list[int]) -> None:
    for unit in range(128):
        target[unit] = source[unit] - old[unit] + new[unit]


def _clipped(level: int) -> int:
    level = level if level > 0 else 0
    return level if level < 256 else 256


def _dot(active: list[int], weights: list[int]) -> int:
    total = 0
    for unit in range(128):
        total += active[unit] * weights[unit]
    return total
