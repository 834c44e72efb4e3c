cimport cython
from libc.stdint cimport uint64_t

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board
from boardgames.tak.engine._roads cimport RoadInfo

cdef const int BASIC_FEATURES
cdef const int _DEEP_FEATURES, _RESERVE_FEATURES, _ROAD_FEATURES, _LEAD_FEATURES, _MAX_LEAD, _DEPTHS

cdef int stack_feature(Board board, int square) noexcept nogil
cdef bint is_deep(Board board, int square) noexcept nogil
cdef int deep_feature(Board board, int square) noexcept nogil
@cython.locals(kind=int, marker=int, beneath=int)
cdef int _pieces_feature(Board board, int square, int skipped) noexcept nogil
@cython.locals(left=int)
cdef int reserve_feature(Board board, int seat) noexcept nogil
@cython.locals(winning_squares=uint64_t, blockers=uint64_t, threat_squares=uint64_t, feature=int)
cdef int road_feature(Board board, RoadInfo info, int seat, bint threatens) noexcept nogil
@cython.locals(flats=uint64_t)
cdef int white_lead(Board board, int half_komi) noexcept nogil
@cython.locals(lead=int)
cdef int lead_feature(Board board, int half_komi) noexcept nogil
