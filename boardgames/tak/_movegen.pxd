cimport cython
from libc.stdint cimport int64_t, uint16_t, uint64_t

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board

cdef const int _PERFT_POLL_EVERY
cdef uint64_t[256] _NEXT


@cython.final
cdef class MoveList:
    cdef int length
    cdef uint16_t[11072] moves  # MAX_MOVES

    cdef void fill(self, Board board) noexcept nogil
    @cython.locals(
        opening=bint, flat=int, has_stones=bint, has_capstones=bint, length=int, square=int,
        empty=uint64_t,
    )
    cdef void add_placements(self, Board board) noexcept nogil
    @cython.locals(
        length=int, stacks=uint64_t, square=int, carry=int, direction=int, reach=int,
        flattens=bint, drops=int, most=int, passable=uint64_t,
    )
    cdef void add_spreads(self, Board board) noexcept nogil


@cython.final
cdef class MoveTable:
    cdef object make
    cdef list known, spare_buffers

    cpdef object move(self, int code)
    cpdef tuple legal_moves(self, Board board)
    cdef MoveList take_buffer(self)
    @cython.locals(codes=MoveList, known=list, moves=list, index=int)
    cpdef tuple moves_ignoring_end(self, Board board)


@cython.locals(turned=Board, child=Board, codes=MoveList, index=int)
cpdef bint threatens_road(Board board)


@cython.final
cdef class LeafCounter:
    cdef bint play_leaves
    cdef int calls
    cdef object poll
    cdef MoveList codes
    cdef Board child
    cdef LeafCounter deeper

    @cython.locals(codes=MoveList, child=Board, deeper=LeafCounter, total=int64_t, index=int)
    cpdef int64_t count(self, Board board) except -1
