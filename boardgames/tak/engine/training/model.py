"""The network in floating point, as a PyTorch module."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, pad

from boardgames.tak.engine._inputs import INPUTS, SQUARE_PLANES
from boardgames.tak.engine._network import FIRST_SCALE, HEAD_SCALE, MAX_HEAD_WEIGHT, Network
from boardgames.tak.engine._prior import Prior
from boardgames.tak.engine.training.examples import Batch

_SQUARE_INPUTS = 128 * SQUARE_PLANES
# The quantization scale of each layer, in file order.
_SCALES = FIRST_SCALE, FIRST_SCALE, HEAD_SCALE, FIRST_SCALE, HEAD_SCALE
# The largest weight of each. The first keeps the sums of its layer far inside 16 bits.
_LIMITS = 2.0, *(MAX_HEAD_WEIGHT / scale for scale in _SCALES[1:])


class Model(nn.Module):
    """Starts with random weights. `by_plane` is added to all squares of a plane."""

    def __init__(self, size: int, width: int, head_units: int, seed: int) -> None:
        super().__init__()
        self.size, self.width, self.head_units = size, width, head_units
        rng = torch.Generator().manual_seed(seed)
        self.first = nn.Parameter(0.02 * torch.randn(INPUTS, width, generator=rng))
        self.by_plane = nn.Parameter(torch.zeros(_SQUARE_INPUTS // 64, width))
        self.first_biases = nn.Parameter(torch.full([width], 0.3))
        self.head = nn.Parameter(0.1 * torch.randn(head_units, 2 * width, generator=rng))
        self.head_biases = nn.Parameter(torch.zeros(head_units))
        self.output = nn.Parameter(0.3 * torch.randn(head_units, generator=rng))

    def _layers(self) -> list[Tensor]:
        """In file order, and rounded as a file holds them. Gradients pass straight through."""
        shared = pad(self.by_plane.repeat_interleave(64, 0), (0, 0, 0, INPUTS - _SQUARE_INPUTS))
        layers = self.first + shared, self.first_biases, self.head, self.head_biases, self.output
        clamped = map(torch.clamp, layers, (-limit for limit in _LIMITS), _LIMITS)
        return [
            layer + ((layer * scale).round() / scale - layer).detach()
            for layer, scale in zip(clamped, _SCALES, strict=True)
        ]

    def forward(self, batch: Batch) -> Tensor:
        """The mover's log odds of winning."""
        own, first_biases, head, head_biases, output = self._layers()
        other = own.view(-1, 2, 64, self.width).flip(1).view(INPUTS, self.width)
        sums: Tensor = _SumOfRows.apply(torch.hstack([own, other]), batch)  # type: ignore[no-untyped-call]
        active = nn.functional.hardtanh(sums + first_biases.repeat(2), 0, 1)
        levels = nn.functional.linear(active, head, head_biases)
        return torch.hstack([levels[:, :1], levels[:, 1:].relu()]) @ output

    @torch.no_grad()
    def load(self, network: Network) -> None:
        """Take a network's weights. The units and inputs that it lacks start with no effect."""
        width, units, inputs = network.width, network.head_units, network.input_count
        lengths = [inputs * width, width, 2 * units * width, units, units]
        parts = torch.split(torch.tensor(network.weights, dtype=torch.float32), lengths)
        first, first_biases, head, head_biases, output = map(torch.div, parts, _SCALES)
        kept = min(width, self.width)
        self.by_plane.zero_()
        self.first[inputs:] = 0
        self.first[:inputs, :kept] = first.view(inputs, width)[:, :kept]
        self.first_biases[:kept] = first_biases[:kept]
        self.head.zero_().view(units, 2, -1)[..., :kept] = head.view(units, 2, -1)[..., :kept]
        self.head_biases[:], self.output[:] = head_biases, output

    @torch.no_grad()
    def quantize(self, prior: Prior | None = None) -> Network:
        layers = self._layers()
        squares = layers[0][:_SQUARE_INPUTS].view(-1, 8, 8, self.width)
        squares[:, self.size :] = squares[:, :, self.size :] = 0  # So that the file is smaller.
        weights = torch.cat([part.ravel() for part in map(torch.mul, layers, _SCALES)])
        numbers = weights.round().int().tolist()
        return Network(self.size, self.width, self.head_units, numbers, prior)


class _SumOfRows(torch.autograd.Function):
    """`embedding_bag`, with a second one as its gradient: on a processor, four times as fast."""

    @staticmethod
    def forward(context: Any, table: Tensor, batch: Batch) -> Tensor:
        context.batch = batch
        return _sum_rows(table, batch.inputs, batch.lengths)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        inputs, lengths, _ = context.batch
        positions = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        by_input = positions.take(np.argsort(inputs, kind="stable"))
        return _sum_rows(gradients[0], by_input, np.bincount(inputs, minlength=INPUTS)), None


def _sum_rows(table: Tensor, rows: Any, lengths: Any) -> Tensor:
    indexes, offsets = (
        torch.as_tensor(numbers, dtype=torch.int32, device=table.device)
        for numbers in (rows, np.cumsum(lengths) - lengths)
    )
    return embedding_bag(indexes, table.detach().contiguous(), offsets, mode="sum")
