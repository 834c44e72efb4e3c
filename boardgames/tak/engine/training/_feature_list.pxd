cimport cython

from boardgames.tak._board cimport Board
from boardgames.tak._primitives cimport Vector
from boardgames.tak.engine._node cimport Node
from boardgames.tak.engine._tactical_inputs cimport TacticalFeatures


@cython.final
cdef class FeatureList:
    cdef TacticalFeatures tactical
    cdef bytearray memory
    cdef Vector features
    cdef int length

    @cython.locals(board=Board, square=int, seat=int, index=int)
    cpdef bytearray of(self, Node node, bint threatened)
    cdef void _add(self, int feature) noexcept nogil
