cimport cython
from libc.stdint cimport uint8_t, uint64_t

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board

cdef int NO_MOVE, FAR, _CACHE_BITS
cdef uint64_t[2304] _RAYS
cdef uint8_t[256] _REVERSED

@cython.locals(black=int)
cdef int own_drops(Board board, int seat, int square, int drops) noexcept
@cython.locals(ray=uint64_t)
cdef uint64_t touched(int move) noexcept


@cython.final
cdef class RoadInfo:
    cdef uint64_t tall_stacks
    cdef int[2] distance
    cdef uint64_t[2] winning_squares, threat_squares
    cdef uint64_t[8] edge_reach


@cython.final
cdef class RoadCache:
    cdef uint64_t last_file, last_rank
    cdef uint64_t[32768] cache  # 8 << _CACHE_BITS

    @cython.locals(square=int, seat=int, road=uint64_t, entry=Py_ssize_t, edge=Py_ssize_t)
    cpdef void analyze(self, Board board, RoadInfo info, uint64_t tall_stacks, uint64_t changed) noexcept
    @cython.locals(
        winning_squares=uint64_t, threat_squares=uint64_t, within_three=uint64_t, near=uint64_t,
        far=uint64_t, nearer=uint64_t, farther=uint64_t, axis=int, distance=int,
    )
    cdef void _measure(self, uint64_t road, uint64_t squares, int entry) noexcept
    @cython.locals(
        winning_squares=uint64_t, stacks=uint64_t, gaps=uint64_t, kind=int, square=int,
        every_piece=int, own=int, move=int,
    )
    cpdef int road_move(self, Board board, RoadInfo info, int seat) noexcept
    @cython.locals(
        road=uint64_t, origin=uint64_t, line=uint64_t, after=uint64_t, flattening=bint,
        carry=int, direction=int, reach=int, flattens=bint, move=int,
        drops=int, covered=int, most=int, may_join=bint,
    )
    cdef int _road_spread(self, Board board, RoadInfo info, int seat, int square, int own) noexcept


cdef bint _might_join(RoadInfo info, int seat, uint64_t gains, int most) noexcept
@cython.locals(origin=int, square=int, drops=int, held=int, own=int, road=uint64_t)
cdef uint64_t _road_after(Board board, int seat, int move) noexcept
