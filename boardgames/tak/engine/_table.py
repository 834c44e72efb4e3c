"""The transposition table. Compiled like `_board`."""

import boardgames.tak._primitives as primitives

# Which way a stored score is a bound. Both bits make it exact.
LOWER_BOUND, UPPER_BOUND = 1, 2

_KEY_SHIFT = 42
_LOW_HALF = 0xFFFF_FFFF


def move_in(entry: int) -> int:
    return entry & 0xFFFF


def score_in(entry: int) -> int:
    raised = (entry >> 16) & 0xFFFF
    return raised - 0x8000


def depth_in(entry: int) -> int:
    return (entry >> 32) & 63


def bounds_in(entry: int) -> int:
    return (entry >> 38) & 3


class TranspositionTable:
    """Buckets of two 64-bit entries: part of the key, age, bounds, depth, score and move.

    Threads share it without a lock, since an entry is read and written as one word.
    """

    def __init__(self, size_in_bytes: int) -> None:
        self.pairs = max(size_in_bytes // 16, 1)
        self.memory: list[object] = []
        self.entries = primitives.new_words(self.memory, 2 * self.pairs)
        self.age = 0

    def new_search(self) -> None:
        self.age = (self.age + 1) & 3

    def _pair(self, key: int) -> int:
        return 2 * (((key & _LOW_HALF) * self.pairs) >> 32)

    def fetch_early(self, key: int) -> None:
        primitives.prefetch(self.entries, self._pair(key))

    def find(self, key: int) -> int:
        """The entry for a key, or 0."""
        first = self._pair(key)
        for index in range(first, first + 2):
            entry: int = self.entries[index]
            if entry and (entry ^ key) >> _KEY_SHIFT == 0:
                return entry
        return 0

    def store(self, key: int, move: int, score: int, depth: int, bounds: int) -> None:
        index = self._pair(key)
        if self._priority(self.entries[index + 1], key) < self._priority(self.entries[index], key):
            index += 1
        entry = ((key >> _KEY_SHIFT) << 2) | self.age
        entry = (((entry << 2) | bounds) << 6) | min(depth, 63)
        self.entries[index] = (((entry << 16) | (score + 0x8000)) << 16) | move

    def _priority(self, entry: int, key: int) -> int:
        if entry == 0:
            return 0
        if (entry ^ key) >> _KEY_SHIFT == 0:
            return -1
        return depth_in(entry) + (8 if (entry >> 40) & 3 == self.age else 0)
