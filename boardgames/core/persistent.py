"""Immutable collections with structural sharing, for histories inside states."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Self, TypeVar, overload

T = TypeVar("T")

_CHUNK = 64


class PersistentList(Sequence[T]):
    """An immutable sequence. `appended` adds an item without copying the earlier ones."""

    __slots__ = ("_chunks", "_tail")

    def __init__(self, items: Iterable[T] = ()) -> None:
        flat = tuple(items)
        whole = len(flat) - len(flat) % _CHUNK
        self._chunks = tuple(flat[first : first + _CHUNK] for first in range(0, whole, _CHUNK))
        self._tail = flat[whole:]

    def appended(self, item: T) -> Self:
        """This sequence, followed by one more item."""
        longer = object.__new__(type(self))
        tail = (*self._tail, item)
        if len(tail) < _CHUNK:
            longer._chunks, longer._tail = self._chunks, tail
        else:
            longer._chunks, longer._tail = (*self._chunks, tail), ()
        return longer

    def __len__(self) -> int:
        return len(self._chunks) * _CHUNK + len(self._tail)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._chunks, self._tail)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...

    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            return tuple(self)[index]
        chunk, offset = divmod(range(len(self))[index], _CHUNK)
        return (self._chunks[chunk] if chunk < len(self._chunks) else self._tail)[offset]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PersistentList):
            return NotImplemented
        return self._tail == other._tail and self._chunks == other._chunks

    def __hash__(self) -> int:
        return hash((len(self._chunks), self._tail))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self),)

    def __repr__(self) -> str:
        return f"PersistentList({list(self)!r})"


# The hash keys of earlier positions: first the latest, in order, then sorted runs of older ones
# whose lengths are distinct powers of two times `RECENT_KEYS`. Plain tuples, for speed.
KeyHistory = tuple[tuple[int, ...], ...]
NO_KEYS: KeyHistory = ((),)
RECENT_KEYS = 100


def with_key(history: KeyHistory, key: int) -> KeyHistory:
    """The history and one more key, in amortized logarithmic time and space."""
    recent = (*history[0], key)
    if len(recent) < 2 * RECENT_KEYS:
        return (recent,) + history[1:]  # noqa: RUF005 (unpacking is slower)
    run, older = recent[:RECENT_KEYS], history[1:]
    while older and len(older[0]) == len(run):
        run, older = run + older[0], older[1:]
    return (recent[RECENT_KEYS:], tuple(sorted(run)), *older)


def count_key(history: KeyHistory, key: int) -> int:
    count = history[0].count(key)
    for run in history[1:]:
        count += bisect_right(run, key) - bisect_left(run, key)
    return count
