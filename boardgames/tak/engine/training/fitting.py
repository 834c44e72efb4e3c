"""Fitting the network to examples, by gradient descent in floating point."""

from collections.abc import Sequence
from math import cos, pi
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from boardgames.tak.engine._inputs import INPUTS, SQUARE_PLANES
from boardgames.tak.engine._network import FIRST_SCALE, HEAD_SCALE, HEAD_UNITS, VIEW_UNITS
from boardgames.tak.engine.training.examples import Examples
from boardgames.tak.symmetry import SYMMETRIES, transform_square

Weights = dict[str, Any]

BATCH = 2048
_OTHER_VIEW = np.arange(INPUTS) ^ 64
# The layers in file order, each with its shape and quantization scale.
_PARTS = {
    "first": ((INPUTS, VIEW_UNITS), FIRST_SCALE),
    "first_biases": ((VIEW_UNITS,), FIRST_SCALE),
    "head": ((HEAD_UNITS, 2 * VIEW_UNITS), HEAD_SCALE),
    "head_biases": ((HEAD_UNITS,), FIRST_SCALE),
    "output": ((HEAD_UNITS,), HEAD_SCALE),
}
# Keeps the sums of the first layer far inside 16 bits.
_MAX_FIRST_WEIGHT = 2.0
_DECAY = 0.03


def fresh_weights(rng: np.random.Generator) -> Weights:
    spreads = {"first": 0.02, "head": 0.1, "output": 0.3}
    weights = {
        name: rng.normal(0, spreads.get(name, 0), shape).astype(np.float32)
        for name, (shape, _) in _PARTS.items()
    }
    weights["first_biases"] += 0.3
    return weights


def quantize(weights: Weights, size: int) -> list[int]:
    on_board = [
        index >= 128 * SQUARE_PLANES or max(divmod(index % 64, 8)) < size for index in range(INPUTS)
    ]
    kept = weights | {"first": weights["first"] * np.array(on_board)[:, None]}
    parts = [np.rint(kept[name] * scale).ravel() for name, (_, scale) in _PARTS.items()]
    return [int(weight) for weight in np.concatenate(parts)]


def dequantize(numbers: Sequence[int]) -> Weights:
    weights, rest = {}, np.array(numbers, np.float32)
    for name, (shape, scale) in _PARTS.items():
        part, rest = np.split(rest, [np.prod(shape)])
        weights[name] = part.reshape(shape) / scale
    return weights


def _forward(weights: Weights, inputs: Any) -> tuple[Any, Any, Any]:
    """The first layer's activations, the head's, and the log odds."""
    first = weights["first"]
    accumulator = inputs @ np.hstack([first, first[_OTHER_VIEW]])
    accumulator += np.tile(weights["first_biases"], 2)
    active = np.clip(accumulator, 0, 1, out=accumulator)
    head = active @ weights["head"].T + weights["head_biases"]
    np.maximum(head[:, 1:], 0, out=head[:, 1:])
    return active, head, head @ weights["output"]


def log_odds(weights: Weights, inputs: Any) -> Any:
    return _forward(weights, inputs)[2]


def loss(weights: Weights, examples: Examples) -> float:
    """The mean squared error of the chances."""
    return float(np.mean((expit(log_odds(weights, examples.inputs)) - examples.chances) ** 2))


def gradients(weights: Weights, inputs: Any, chances: Any) -> Weights:
    """The gradients of the mean cross-entropy, by backpropagation."""
    active, head, odds = _forward(weights, inputs)
    error = (expit(odds) - chances) / len(chances)
    at_head = np.outer(error, weights["output"])
    at_head[:, 1:] *= head[:, 1:] > 0
    at_sums = at_head @ weights["head"]
    at_sums *= (active > 0) & (active < 1)
    own, other = np.hsplit(inputs.T @ at_sums, 2)
    return {
        "first": own + other[_OTHER_VIEW],
        "first_biases": at_sums.sum(axis=0).reshape(2, -1).sum(axis=0),
        "head": at_head.T @ active,
        "head_biases": at_head.sum(axis=0),
        "output": error @ head,
    }


class _Adam:
    def __init__(self) -> None:
        self._mean: Any = 0.0
        self._square: Any = 0.0
        self._steps = 0

    def step(self, grads: Any, rate: float) -> Any:
        self._steps += 1
        self._mean += 0.1 * (grads - self._mean)
        self._square += 0.002 * (grads * grads - self._square)
        rate *= (1 - 0.998**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        return self._mean * rate / (np.sqrt(self._square) + 1e-8)


def _transformed_inputs(size: int) -> Any:
    """For each symmetry, the input that each one becomes."""
    turned = np.tile(np.arange(INPUTS, dtype=np.int32), (len(SYMMETRIES), 1))
    by_square = turned[:, : 128 * SQUARE_PLANES]
    for symmetry in SYMMETRIES:
        for square in (8 * rank + file for rank in range(size) for file in range(size)):
            by_square[symmetry, square::64] += transform_square(square, size, symmetry) - square
    return turned


def fit(
    weights: Weights,
    examples: Examples,
    size: int,
    steps: int,
    rate: float,
    rng: np.random.Generator,
) -> None:
    """Improve the weights in place."""
    turned = _transformed_inputs(size)
    optimizers, shared = {name: _Adam() for name in _PARTS}, _Adam()
    planes = weights["first"].reshape(-1, 64, VIEW_UNITS)[: 2 * SQUARE_PLANES]
    for step in range(steps):
        rows = rng.integers(len(examples.chances), size=BATCH)
        batch = examples.inputs[rows]
        symmetries = np.repeat(np.arange(BATCH, dtype=np.int32) % 8 * INPUTS, np.diff(batch.indptr))
        indexes = turned.ravel().take(symmetries + batch.indices)
        batch = csr_array((batch.data.astype(np.float32), indexes, batch.indptr), batch.shape)
        grads = gradients(weights, batch, examples.chances[rows])
        learning_rate = rate * min((step + 1) / 50, 1) * (0.505 + 0.495 * cos(pi * step / steps))
        for name, optimizer in optimizers.items():
            weights[name] -= optimizer.step(grads[name], learning_rate)
        # An extra update shared by all squares of a plane, so that they generalize.
        by_plane = grads["first"].reshape(-1, 64, VIEW_UNITS)[: len(planes)].sum(1, keepdims=True)
        planes -= shared.step(by_plane, learning_rate / 2)
        planes *= 1 - learning_rate * _DECAY
        np.clip(weights["first"], -_MAX_FIRST_WEIGHT, _MAX_FIRST_WEIGHT, out=weights["first"])
