cimport cython
from libc.stdint cimport int64_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._inputs as inputs
from boardgames.tak._board cimport Board
from boardgames.tak._primitives cimport Vector
from boardgames.tak.engine._roads cimport RoadInfo
from boardgames.tak.engine._tactical_inputs cimport TacticalFeatures

cdef const int _BASIC_TERMS, _HEAD_SHIFT, _MAX_SCORE, FIRST_SCALE


@cython.final
cdef class Accumulator:
    cdef list memory
    cdef Vector units, active
    cdef TacticalFeatures tactical
    cdef Vector[268] terms  # _BASIC_TERMS + MAX_TACTICAL_FEATURES
    cdef int[64] levels  # MAX_HEAD_UNITS


@cython.final
cdef class Network:
    cdef readonly int size, width, head_units, input_count
    cdef bint is_tactical
    cdef readonly object weights, prior
    cdef short[::1] first
    cdef list memory
    cdef Vector[2] heads
    cdef int[64] head_biases  # MAX_HEAD_UNITS
    cdef int64_t[64] output
    cdef Vector rows

    @cython.locals(width=int, head_units=int, length=int, side=int, unit=int, source=int, swapped=int)
    cdef int _read_head(self, int start) except -1
    @cython.locals(row=Vector, width=Py_ssize_t, index=Py_ssize_t, unit=Py_ssize_t)
    cpdef int compute_row(self, int feature) except -1
    @cython.locals(unit=int, square=int, biases=int, width=int)
    cpdef void start(self, Accumulator acc, Board board)
    @cython.locals(square=int, _=int)
    cpdef void update_acc(
        self, Accumulator acc, Board board, Accumulator earlier, Board before, int move
    ) noexcept nogil
    @cython.locals(old=int, new=int)
    cdef void _update_square(
        self, Accumulator acc, Board board, Accumulator source, Board before, int square
    ) noexcept nogil
    cdef inline Vector _row(self, int feature) noexcept nogil
    @cython.locals(length=int)
    cdef void _replace(self, Accumulator acc, Accumulator source, int old, int new) noexcept nogil
    @cython.locals(side=int, length=int, unit=Py_ssize_t, score=int64_t, level=int, used=int, index=int)
    cpdef int evaluate(
        self, Accumulator acc, Board board, RoadInfo info, int half_komi, bint threatened
    ) noexcept nogil
