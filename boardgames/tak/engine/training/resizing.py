"""Carrying a network over to another board size, as a start for training."""

from itertools import product

from boardgames.tak.engine._inputs import SQUARE_PLANES
from boardgames.tak.engine._network import Network


def resized(network: Network, size: int) -> Network:
    """Each square takes the weights of the square that is as far across the network's own board."""
    if size == network.size:
        return network
    width, old = network.width, network.weights
    nearest = [round(line * (network.size - 1) / (size - 1)) for line in range(size)]
    end = 128 * SQUARE_PLANES * width
    weights = [0] * end + list(old[end:])
    for board, rank, file in product(range(2 * SQUARE_PLANES), range(size), range(size)):
        target = width * (64 * board + 8 * rank + file)
        source = width * (64 * board + 8 * nearest[rank] + nearest[file])
        weights[target : target + width] = old[source : source + width]
    return Network(size, width, network.head_units, weights, network.prior)
