cimport cython
from libc.stdint cimport uint8_t, uint64_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._spreads as spreads
from boardgames.tak._board cimport Board
from boardgames.tak.engine._node cimport Node
from boardgames.tak.engine._prior cimport Prior
from boardgames.tak.engine._roads cimport RoadInfo

cdef const int _ROW, _OFF_THE_BOARD
cdef uint8_t[27] _PHASES
cdef uint8_t[4160] _OFFSETS

cdef inline int _cell(int square) noexcept nogil
@cython.locals(
    side=int, square=int, drops=int, held=int, path=uint64_t, own=int, gain=int, is_own_left=int
)
cdef inline int flats_gained(Node node, int move) noexcept nogil
cdef inline int _offset_row(int move) noexcept nogil
cdef inline int _offset_kind(int move) noexcept nogil
@cython.locals(rank=int, file=int)
cdef inline int _centrality(int square, int size) noexcept nogil
cdef inline int _urgency(RoadInfo info, int seat, uint64_t squares) noexcept nogil
@cython.locals(across=uint64_t, upward=uint64_t)
cdef inline int _axes(RoadInfo info, int seat, int square) noexcept nogil
@cython.locals(height=int, owner=int, kind=int, theirs=int, others=uint64_t, friends=int, stack=int)
cdef inline int _contents(Board board, int square) noexcept nogil


@cython.final
cdef class MoveFeatures:
    cdef int kind, square, distances, phase, race, last_row, last_kind, own_row, own_kind
    cdef int[9] indexes  # GROUPS
    cdef int[192] grid

    @cython.locals(
        side=int, index=int, squares=uint64_t, square=int, danger=int, own=int, other=int, lead=int
    )
    cdef void set_up(self, Node node) noexcept nogil
    cdef inline void describe(self, Node node, int move, int gain) noexcept nogil
    @cython.locals(total=int, group=int)
    cdef inline int logit(self, Prior prior) noexcept nogil
    cdef inline void _set(self, int group, int feature) noexcept nogil
    cdef inline int _from_last_move(self, int square) noexcept nogil
    cdef inline int _from_own_move(self, int square) noexcept nogil
    @cython.locals(at=int, first=int)
    cdef inline int _around(self, int square, int step, int other_step) noexcept nogil
    @cython.locals(side=int, bit=uint64_t, neighbors=int, own=int, other=int)
    cdef void _describe_placement(self, Node node, int square) noexcept nogil
    @cython.locals(
        side=int, origin=int, end=int, drops=int, held=int, covered=int, left=int, path=uint64_t,
        after=uint64_t, before=uint64_t, theirs=uint64_t, no_road=uint64_t, theirs_after=uint64_t,
        uncovered=int, first=int, last=int, is_short=int, on_last=int, beneath=int,
        heights=int, own=int, other=int,
    )
    cdef void _describe_spread(self, Node node, int move, int gain) noexcept nogil
