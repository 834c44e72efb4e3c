cimport cython
from libc.stdint cimport uint8_t, uint64_t

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board

cdef uint64_t[2304] _RAYS
cdef uint8_t[256] _REVERSED, _COMPRESSED
cdef uint64_t[512] _STEPPED

@cython.locals(black=int)
cdef int own_drops(Board board, int seat, int square, int drops) noexcept nogil
cdef uint64_t ray(int square, int direction, int length) noexcept nogil
@cython.locals(line=uint64_t, blockers=uint64_t, marked=uint64_t)
cdef inline uint64_t open_ray(Board board, int square, int direction, int length) noexcept nogil
@cython.locals(covered=uint64_t)
cdef uint64_t touched(int move) noexcept nogil
cdef inline int end_square(int move) noexcept nogil
@cython.locals(
    origin=int, direction=int, drops=int, held=int, own=int, steps=int, road=uint64_t, on_top=uint64_t
)
cdef inline uint64_t road_after(Board board, int seat, int move) noexcept nogil
