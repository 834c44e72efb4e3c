cimport cython
from libc.stdint cimport uint64_t

from boardgames.tak._primitives cimport Words
from boardgames.tak.engine._node cimport Node

cdef const int _CACHE_ENTRIES


@cython.final
cdef class EvaluationCache:
    cdef list memory
    cdef Words entries

    @cython.locals(entry=uint64_t, raised=int)
    cdef bint load(self, Node node) noexcept nogil
    @cython.locals(entry=uint64_t)
    cdef void store(self, Node node) noexcept nogil
