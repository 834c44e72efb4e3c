cimport cython
from libc.stdint cimport int16_t, uint64_t

cimport boardgames.tak._board as core
cimport boardgames.tak._evaluation as by_hand
from boardgames.tak.engine._network cimport Network
from boardgames.tak.engine._node cimport Node
from boardgames.tak.engine._parameters cimport Parameters

cdef const int MAX_EVAL, _MAX_ESTIMATE, _SLOT_BITS


@cython.final
cdef class Evaluator:
    cdef Network network
    cdef Parameters params
    cdef public int noise
    cdef public uint64_t seed
    cdef int16_t[49152] corrections  # 6 << _SLOT_BITS

    cdef int start(self, Node root) except -1
    cdef void update_acc(self, Node node) noexcept nogil
    @cython.locals(score=int, threat=bint)
    cdef int estimate(self, Node node) noexcept nogil
    @cython.locals(score=int, error=int, kind=int, offset=int)
    cdef int corrected(self, Node node) noexcept nogil
    @cython.locals(step=int, kind=int, slot=int)
    cdef void update_correction(self, Node node, int error, int depth) noexcept nogil
    @cython.locals(squares=uint64_t, slot=int)
    cdef int _slot(self, Node node, int kind) noexcept nogil
