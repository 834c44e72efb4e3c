cimport cython
from libc.stdint cimport int16_t, uint64_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._roads as roads
from boardgames.tak._board cimport Board
from boardgames.tak.engine._node cimport Node

cdef const int _INDEX_BITS, _TAKEN, _KILLER, _FLAT_GAINED, _SPREAD, _WALL, _THREAT_SQUARE, _BESIDE_OWN

cdef int _compact(int move) noexcept nogil
@cython.locals(
    side=int, square=int, drops=int, held=int, own=int, gain=int, mine=uint64_t, theirs=uint64_t,
    _=int,
)
cdef int _flats_gained(Board board, int move) noexcept nogil
cdef int _apply_gravity(int score, int bonus) noexcept nogil


@cython.final
cdef class History:
    cdef int16_t[131072] butterfly
    cdef int16_t[1048576] continuation

    @cython.locals(side=int, compact=int)
    cdef int score(self, Node node, int move) noexcept nogil
    @cython.locals(side=int, compact=int, index=int)
    cdef void update(self, Node node, int move, int bonus) noexcept nogil
    @cython.locals(
        threat_squares=uint64_t, beside_own=uint64_t, index=int,
        move=int, score=int,
    )
    cdef void rank(self, Node node, int done) noexcept nogil
    @cython.locals(best=int, index=Py_ssize_t)
    cdef int pick_next(self, Node node) noexcept nogil
