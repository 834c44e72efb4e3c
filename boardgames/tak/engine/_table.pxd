cimport cython
from libc.stdint cimport uint64_t

cdef int LOWER_BOUND, UPPER_BOUND, _KEY_SHIFT
cdef uint64_t _LOW_HALF

cdef int move_in(uint64_t entry) noexcept
@cython.locals(raised=int)
cdef int score_in(uint64_t entry) noexcept
cdef int depth_in(uint64_t entry) noexcept
cdef int bounds_in(uint64_t entry) noexcept


@cython.final
cdef class TranspositionTable:
    cdef uint64_t pairs, age
    cdef unsigned long long[::1] entries

    cpdef void new_search(self) noexcept
    cdef Py_ssize_t _pair(self, uint64_t key) noexcept
    @cython.locals(first=Py_ssize_t, index=Py_ssize_t)
    cdef uint64_t find(self, uint64_t key) noexcept
    @cython.locals(index=Py_ssize_t, entry=uint64_t)
    cdef void store(self, uint64_t key, int move, int score, int depth, int bounds) noexcept
    cdef int _priority(self, uint64_t entry, uint64_t key) noexcept
