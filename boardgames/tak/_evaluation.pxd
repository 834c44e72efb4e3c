cimport cython
from libc.stdint cimport uint64_t

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board

cdef const int _FLAT_WORTH, _WALL_WORTH, _CAPSTONE_WORTH, _INNER_SQUARE, _OWN_STONE_BENEATH, _CAPTIVE, _SPAN
cdef const int _ROAD_IN_ONE, _TEMPO

@cython.locals(
    road=uint64_t, last_file=uint64_t, last_rank=uint64_t, across=uint64_t, upward=uint64_t
)
cdef uint64_t road_placements(Board board, int seat) noexcept nogil
@cython.locals(total=int, ungrouped=uint64_t, group=uint64_t, files=int, ranks=int, line=int)
cdef int _spans(Board board, int seat) noexcept nogil
@cython.locals(total=int, owned=uint64_t, square=int, beneath=int, black=int, own=int)
cdef int _stacks(Board board, int seat) noexcept nogil
@cython.locals(owned=uint64_t, inner=uint64_t)
cdef int _worth(Board board, int seat) noexcept nogil
@cython.locals(side=int, lead=int)
cpdef int mover_lead(Board board, int half_komi) noexcept nogil
