cimport cython
from libc.stdint cimport uint64_t

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board
from boardgames.tak.engine._roads cimport Survey

cdef int _RESERVE_FACTS, _ROAD_FACTS, _LEAD_FACTS, _LARGEST_LEAD, _DEEPEST

@cython.locals(height=int, kind=int, marker=int, beneath=int)
cdef int stack_fact(Board board, int square) noexcept
@cython.locals(left=int)
cdef int reserve_fact(Board board, int seat) noexcept
@cython.locals(junctions=uint64_t, blockers=uint64_t, approaches=uint64_t, fact=int)
cdef int road_fact(Board board, Survey survey, int seat, bint threatens) noexcept
@cython.locals(flats=uint64_t)
cdef int white_lead(Board board, int half_komi) noexcept
@cython.locals(lead=int)
cdef int lead_fact(Board board, int half_komi) noexcept
@cython.locals(square=int, seat=int)
cpdef list facts_of(Board board, Survey survey, int half_komi, bint threatened)
