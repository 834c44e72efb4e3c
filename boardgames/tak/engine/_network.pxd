cimport cython
from libc.stdint cimport int16_t, uint8_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._inputs as inputs
from boardgames.tak._board cimport Board
from boardgames.tak.engine._roads cimport RoadInfo

ctypedef int16_t* Row


@cython.final
cdef class Accumulator:
    cdef int16_t[128] units, whole, active


@cython.final
cdef class Network:
    cdef readonly object weights
    cdef int16_t[172096] first  # (INPUTS + 1) * VIEW_UNITS
    cdef int16_t[16][128] head
    cdef int[16] head_biases, output
    cdef uint8_t[49984] known  # At least FACTS
    cdef int16_t[49984][128] rows

    cdef inline Row _row(self, int feature) except NULL
    @cython.locals(row=Accumulator, index=Py_ssize_t, unit=Py_ssize_t)
    cdef int _compute_row(self, int feature) except -1
    @cython.locals(unit=int, square=int, biases=int)
    cpdef void start(self, Accumulator acc, Board board)
    @cython.locals(square=int, source=Row, old=Row, _=int)
    cpdef int update_acc(self, Accumulator acc, Board board, Accumulator earlier, Board before, int move) except -1
    @cython.locals(
        side=int, first=Row, second=Row, mine=Row, theirs=Row, lead=Row, unit=Py_ssize_t,
        own=Py_ssize_t, other=Py_ssize_t, total=int16_t, score=int, level=int,
    )
    cpdef int evaluate(
        self, Accumulator acc, Board board, RoadInfo info, int half_komi, bint threatened
    ) except? -1000000


@cython.locals(unit=Py_ssize_t)
cdef void _shift(Row target, Row source, Row old, Row new) noexcept
cdef int16_t _clipped(int16_t level) noexcept
@cython.locals(unit=Py_ssize_t, total=int)
cdef int _dot(Row active, Row weights) noexcept
