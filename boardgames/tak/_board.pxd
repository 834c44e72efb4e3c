cimport cython
from libc.stdint cimport uint8_t, uint64_t

cdef bint COMPILED
cdef const uint64_t ONE, ALL, FILE_A, FILE_H, RANK_1
cdef const uint64_t FIBONACCI_HASH, _MIX_MULTIPLIER
cdef const int FLAT, WALL, CAPSTONE, DOUBLE_FLAT
cdef const int NORMAL_PLAY, SWAP, DOUBLE_SWAP
cdef const int GOING_ON, WHITE_ROAD, FLAT_COUNT
cdef const int LEGAL, OFF_THE_BOARD, WRONG_OPENING, OCCUPIED, NO_STONES, NO_CAPSTONES, NOT_YOURS
cdef const int OVER_CARRY_LIMIT, TOO_FEW_PIECES, LEAVES_THE_BOARD, BLOCKED
cdef int[4] STEP
cdef uint8_t[256] PIECES_CARRIED, SQUARES_COVERED, FIRST_DROP, ENDS_WITH_ONE

cdef uint64_t grow(uint64_t squares) noexcept nogil
@cython.locals(reached=uint64_t, grown=uint64_t)
cdef uint64_t flood(uint64_t seeds, uint64_t within) noexcept nogil
cdef uint64_t beside(uint64_t seeds, uint64_t road) noexcept nogil
@cython.locals(last_file=uint64_t, last_rank=uint64_t)
cdef bint joins_edges(uint64_t road, int size) noexcept nogil
@cython.locals(file=int, rank=int)
cpdef int transform_square(int square, int size, int symmetry) noexcept nogil
@cython.locals(kind=int)
cpdef int transform_code(int move, int size, int symmetry) noexcept nogil
cdef uint64_t mix_bits(uint64_t bits) noexcept nogil


@cython.final
cdef class Board:
    cdef readonly int size, side, phase
    cdef bint has_deep
    cdef readonly uint64_t squares, walls, caps
    cdef uint64_t[2] tops
    cdef int[2] stones, capstones
    cdef uint8_t[64] heights
    cdef uint64_t[64] stacks
    cdef uint64_t[128] deep

    cdef void copy_from(self, Board other) noexcept nogil
    @cython.locals(square=int, _=int)
    cdef void take_back(self, int move, Board before) noexcept nogil
    cdef void _copy_all_but_stacks(self, Board other) noexcept nogil
    @cython.locals(image=Board, occupied=uint64_t, square=int, target=int)
    cpdef Board transformed(self, int symmetry)

    cdef inline int top_kind(self, int square) noexcept nogil
    @cython.locals(position=int)
    cdef int room(self, int square, int direction) noexcept nogil
    @cython.locals(room=int, covered=int, blockers=uint64_t)
    cdef int reach(self, int square, int direction) noexcept nogil
    cdef bint can_flatten(self, int square, int direction, int reach) noexcept nogil
    @cython.locals(square=int)
    cpdef int fault(self, int move) noexcept nogil
    cdef int _placement_fault(self, int square, int kind) noexcept nogil
    @cython.locals(reach=int, ends_alone_there=bint)
    cdef int _spread_fault(self, int square, int direction, int drops) noexcept nogil
    cpdef Board after(self, int move)
    @cython.locals(child=Board)
    cpdef Board after_ignoring_end(self, int move)
    cpdef bint is_reversible(self, int move, Board after) noexcept nogil
    cdef void play(self, int move) noexcept nogil
    @cython.locals(owner=int, bit=uint64_t)
    cdef void _place(self, int square, int kind) noexcept nogil
    @cython.locals(held=int, square=int, dropped=int, hand=uint64_t, both=uint64_t)
    cdef void _spread(self, int origin, int direction, int drops) noexcept nogil
    @cython.locals(hand=uint64_t)
    cdef uint64_t _lift(self, int square, int pieces) noexcept nogil
    cdef void _drop(self, int square, uint64_t owners, int pieces) noexcept nogil

    cdef bint has_road(self, int seat) noexcept nogil
    @cython.locals(mover=int)
    cpdef int ending(self) noexcept nogil
    cpdef int flats(self, int seat) noexcept nogil

    cpdef tuple reserve(self, int seat)
    @cython.locals(depth=int, word=uint64_t)
    cpdef str cell(self, int square)

    @cython.locals(height=int, kind=int, hash_key=uint64_t)
    cdef uint64_t square_hash(self, int square) noexcept nogil
    @cython.locals(hash_key=uint64_t, occupied=uint64_t)
    cpdef uint64_t hash_key(self) noexcept nogil
    @cython.locals(seat=int, square=int, word=int)
    cdef bint same_as(self, Board other) noexcept nogil


@cython.locals(board=Board, seat=int, square=int)
cpdef Board arrange(object rows, object side, object phase, object reserves)
