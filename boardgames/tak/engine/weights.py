"""Network files: a header, then the weights as little-endian 16-bit numbers under zlib."""

import struct
import zlib
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from boardgames.records.source import RecordError
from boardgames.tak.engine._inputs import BASIC_INPUTS, INPUTS, SQUARE_PLANES
from boardgames.tak.engine._network import MAX_HEAD_UNITS, MAX_WIDTH, Network, weight_count
from boardgames.tak.engine._prior import PRIOR_WEIGHTS, Prior

_MAGIC = b"TAKNNUE\0"
# Version 2 adds the move prior. A network without one is still written as version 1.
_VERSION = 2
# The magic, the version, the board size, the inputs, the width and the head's units.
_HEADER = struct.Struct("<8s5H")
# The width and the head's units of a file with no header.
_UNNUMBERED_SHAPE = 64, 16
_MAX_BYTES = 2 * (weight_count(MAX_WIDTH, MAX_HEAD_UNITS) + PRIOR_WEIGHTS)


def pack(network: Network) -> bytes:
    shape = network.size, network.input_count, network.width, network.head_units
    numbers = network.weights + network.prior.weights if network.prior else network.weights
    weights = struct.pack(f"<{len(numbers)}h", *numbers)
    return _HEADER.pack(_MAGIC, _VERSION if network.prior else 1, *shape) + zlib.compress(weights)


@lru_cache(maxsize=8)  # Bots are built for each game.
def unpack(packed: bytes) -> Network:
    """Raises `ValueError` with the cause."""
    if not packed.startswith(_MAGIC) or len(packed) < _HEADER.size:
        return _unpack_unnumbered(packed)
    _, version, size, inputs, width, head_units = _HEADER.unpack_from(packed)
    if version > _VERSION:
        raise ValueError(f"the network has version {version}, which needs a newer boardgames")
    if version < 1 or inputs not in (BASIC_INPUTS, INPUTS) or not 3 <= size <= 8:
        raise ValueError("the network's header is damaged")
    count, has_prior = weight_count(width, head_units, inputs), version > 1
    weights = _decompress(packed[_HEADER.size :], count + PRIOR_WEIGHTS * has_prior)
    if weights is None:
        raise ValueError("the network is damaged or cut short")
    prior = Prior(weights[count:]) if has_prior else None
    return Network(size, width, head_units, weights[:count], prior)


def _unpack_unnumbered(packed: bytes) -> Network:
    """Such a file shows its board size by having zeros for the squares off that board."""
    width, head_units = _UNNUMBERED_SHAPE
    weights = _decompress(packed, weight_count(width, head_units, BASIC_INPUTS))
    if weights is None:
        raise ValueError("this is not a Tak network, or not a whole one")
    used = (n for n in range(128 * SQUARE_PLANES) if any(weights[n * width : (n + 1) * width]))
    size = max([3, *(index % 8 + 1 for index in used)])
    return Network(size, width, head_units, weights)


def _decompress(packed: bytes, count: int) -> tuple[int, ...] | None:
    stream = zlib.decompressobj()
    try:
        weights = struct.unpack(f"<{count}h", stream.decompress(packed, 2 * count + 1))
    except (zlib.error, struct.error):
        return None
    return weights if stream.eof else None


def read_network(path: Path, size: int | None = None) -> Network:
    """With a `size`, a network for another board is refused."""
    try:
        if path.exists() and not path.is_file():
            raise ValueError("a network must be a file")
        with path.open("rb") as file:
            network = unpack(file.read(2 * _MAX_BYTES))
        if size not in (None, found := network.size):
            raise ValueError(f"the network is for {found}x{found}, not for {size}x{size}")
    except (OSError, ValueError) as error:
        raise RecordError(getattr(error, "strerror", None) or str(error), str(path)) from None
    return network


@cache
def shipped_network(size: int) -> Network | None:
    file = files(__package__) / "networks" / f"{size}x{size}.weights"
    return unpack(file.read_bytes()) if file.is_file() else None
