cimport cython
from libc.stdint cimport uint64_t

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board
from boardgames.tak._primitives cimport Words

cdef const int NO_MOVE, FAR
cdef uint64_t[9][16] EDGES


@cython.final
cdef class RoadInfo:
    cdef uint64_t tall_stacks
    cdef int[2] distance
    cdef uint64_t[2] pieces, winning_squares, threat_squares, near_squares
    cdef uint64_t[16] edge_reach

    @cython.locals(seat=int)
    cdef void set_up(self, Board board) noexcept nogil
    @cython.locals(seat=int, road=uint64_t)
    cdef void update(self, Board board, RoadInfo before, uint64_t changed) noexcept nogil
    @cython.locals(square=int)
    cdef void _find_tall_stacks(self, Board board, uint64_t known, uint64_t changed) noexcept nogil
    @cython.locals(
        road=uint64_t, winning_squares=uint64_t, threat_squares=uint64_t, near_squares=uint64_t,
        axis=int, edge=int, distance=int,
    )
    cdef void _measure(self, Board board, int seat, Words start) noexcept nogil
    @cython.locals(edge=int)
    cdef void _copy_seat(self, RoadInfo other, int seat) noexcept nogil


@cython.locals(
    winning_squares=uint64_t, stacks=uint64_t, gaps=uint64_t, kind=int, square=int,
    every_piece=int, own=int, move=int,
)
cdef int find_road(Board board, RoadInfo info, int seat) noexcept nogil
@cython.locals(
    origin=uint64_t, line=uint64_t, carry=int, fewer=int, direction=int, reach=int, flattens=bint,
    move=int, start=int, beneath=int, directions=int, free=uint64_t, one_of=uint64_t, two_of=uint64_t,
)
cdef int _road_spread(Board board, RoadInfo info, int seat, int square, int own) noexcept nogil
@cython.locals(own=int, others=int, some=int, second=int, move=int)
cdef int _road_carrying(
    Board board, RoadInfo info, int seat, int start, int held, int reach, bint flattens
) noexcept nogil
@cython.locals(drops=int, covered=int, after=uint64_t, most=int)
cdef bint _makes_road(
    Board board, RoadInfo info, int seat, int move, int reach, bint flattens
) noexcept nogil
@cython.locals(edge=int, threats=uint64_t, across=bint, upward=bint, suffice=bint)
cdef inline bint _might_join(RoadInfo info, int seat, uint64_t gains, int most) noexcept nogil
@cython.locals(road=uint64_t, last=int, across=uint64_t, upward=uint64_t)
cdef uint64_t needed_by(Board board, RoadInfo info, int seat, int threat) noexcept nogil
@cython.locals(left=uint64_t, right=uint64_t, below=uint64_t, above=uint64_t, _=int)
cdef uint64_t _without_dead_ends(uint64_t road, uint64_t edges) noexcept nogil
