"""Games as arrays, for training agents. Needs the extra `rl`."""

from boardgames.core.optional import require_extra

require_extra("Learning", "rl", "numpy")

from boardgames.core.encoding import Encoding, GameBatch
from boardgames.learning.encoder import Encoder
from boardgames.learning.symmetry import ArraySymmetry
from boardgames.learning.vector import VectorEnv, VectorStep

__all__ = ["ArraySymmetry", "Encoder", "Encoding", "GameBatch", "VectorEnv", "VectorStep"]
