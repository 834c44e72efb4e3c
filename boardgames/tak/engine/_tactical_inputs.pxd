cimport cython
from libc.stdint cimport uint16_t, uint64_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._spreads as spreads
from boardgames.tak._board cimport Board
from boardgames.tak._primitives cimport Words
from boardgames.tak.engine._roads cimport RoadInfo

cdef const int _SAFETY, _REACH, _BLOCKER, _BURIED, _NEAR_ROADS, _ROAD_THREATS, _PLACEMENTS
cdef const int _KNOWN_PIECES, _BURIED_PIECES
cdef uint64_t[64] _NEIGHBORS


@cython.final
cdef class TacticalFeatures:
    cdef int length
    cdef uint16_t[262] features  # MAX_TACTICAL_FEATURES
    cdef uint64_t[4] placements

    @cython.locals(seat=int, blockers=uint64_t, empty=uint64_t, most=int, edges=Words)
    cdef void find(self, Board board, RoadInfo info) noexcept nogil
    cdef void _add(self, int seat, int number) noexcept nogil
    @cython.locals(across=int, upward=int, theirs=int, number=int)
    cdef void _add_placements(self, int seat) noexcept nogil
    @cython.locals(
        stacks=uint64_t, best_gain=int, square=int, carry=int, own=int, shape=int, number=int, gain=int
    )
    cdef int _add_stacks(self, Board board, RoadInfo info, int seat) noexcept nogil
    @cython.locals(
        theirs=uint64_t, gain=int, reached=uint64_t, flats=uint64_t, direction=int,
        line=uint64_t, gained=int, urgency=int, number=int,
    )
    cdef int _add_reach(
        self, Board board, RoadInfo info, int seat, int square, int carry, int own, int shape
    ) noexcept nogil
    @cython.locals(owners=uint64_t, pieces=int, own=int, number=int)
    cdef void _add_buried(self, Board board, int seat, int square) noexcept nogil
    @cython.locals(
        seat=int, flats=uint64_t, theirs=uint64_t, own_flats=uint64_t, number=int, others=int
    )
    cdef void _add_blocker(self, Board board, RoadInfo info, int square) noexcept nogil
    @cython.locals(
        near=uint64_t, threats=uint64_t, blockers=uint64_t, distance=int, their_flats=uint64_t,
        number=int,
    )
    cdef void _add_roads(self, Board board, RoadInfo info, int seat, int best_gain) noexcept nogil


cdef int _own_pieces(uint64_t owners, int seat, int pieces) noexcept nogil
@cython.locals(theirs=uint64_t, own=uint64_t, attack=int)
cdef int _exposure(Board board, int seat, int square) noexcept nogil
