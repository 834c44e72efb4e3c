"""Networks in files."""

import struct
import zlib
from array import array
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from boardgames.tak.engine._network import WEIGHTS, Network

_LAYOUT = struct.Struct(f"<{WEIGHTS}h")


def pack(weights: Sequence[int]) -> bytes:
    return zlib.compress(_LAYOUT.pack(*weights), 9)


def unpack(packed: bytes) -> Network:
    return Network(array("h", _LAYOUT.unpack(zlib.decompress(packed))))


@cache
def shipped_network(size: int) -> Network | None:
    file = files(__package__) / "networks" / f"{size}x{size}.weights"
    return unpack(file.read_bytes()) if file.is_file() else None
