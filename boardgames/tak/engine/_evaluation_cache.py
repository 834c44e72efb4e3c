"""The evaluation cache. Compiled like `_board`."""

import boardgames.tak._primitives as primitives
from boardgames.tak._codes import NO_MOVE
from boardgames.tak.engine._node import Node

# A larger cache has more hits, but no longer fits in the processor's own.
_CACHE_ENTRIES = 1 << 15


class EvaluationCache:
    """The estimates and road threats of recent positions, for one thread.

    It holds no position that is over, or whose mover wins in one. An entry has the high half of
    the key, the threat and the estimate.
    """

    def __init__(self) -> None:
        self.memory: list[object] = []
        self.entries = primitives.new_words(self.memory, _CACHE_ENTRIES)

    def load(self, node: Node) -> bool:
        """Set the node's estimate and threat, if it is here."""
        entry = self.entries[node.key & (_CACHE_ENTRIES - 1)]
        if (entry ^ node.key) >> 32:
            return False
        raised = entry & 0xFFFF
        node.estimate = raised - 0x8000
        node.threat = (entry >> 16) & 0xFFFF
        node.is_safe = node.threat == NO_MOVE
        return True

    def store(self, node: Node) -> None:
        entry = ((node.key >> 32) << 16) | node.threat
        self.entries[node.key & (_CACHE_ENTRIES - 1)] = (entry << 16) | (node.estimate + 0x8000)
