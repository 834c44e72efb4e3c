cimport cython
from libc.stdint cimport uint64_t

from boardgames.tak._primitives cimport Words

cdef const int LOWER_BOUND, UPPER_BOUND, _KEY_SHIFT
cdef const uint64_t _LOW_HALF

cdef int move_in(uint64_t entry) noexcept nogil
@cython.locals(raised=int)
cdef int score_in(uint64_t entry) noexcept nogil
cdef int depth_in(uint64_t entry) noexcept nogil
cdef int bounds_in(uint64_t entry) noexcept nogil


@cython.final
cdef class TranspositionTable:
    cdef uint64_t pairs, age
    cdef list memory
    cdef Words entries

    cpdef void new_search(self) noexcept nogil
    cdef Py_ssize_t _pair(self, uint64_t key) noexcept nogil
    cdef void fetch_early(self, uint64_t key) noexcept nogil
    @cython.locals(first=Py_ssize_t, index=Py_ssize_t, entry=uint64_t)
    cdef uint64_t find(self, uint64_t key) noexcept nogil
    @cython.locals(index=Py_ssize_t, entry=uint64_t)
    cdef void store(self, uint64_t key, int move, int score, int depth, int bounds) noexcept nogil
    cdef int _priority(self, uint64_t entry, uint64_t key) noexcept nogil
