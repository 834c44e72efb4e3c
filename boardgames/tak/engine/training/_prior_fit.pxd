cimport cython
from libc.stdint cimport int64_t

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board
from boardgames.tak._primitives cimport Floats
from boardgames.tak.engine._move_features cimport MoveFeatures
from boardgames.tak.engine._node cimport Node

cdef const int _NEGLIGIBLE


@cython.final
cdef class PriorFit:
    cdef list memory
    cdef Floats weights, squared_gradients, chances
    cdef MoveFeatures features
    cdef Node node
    cdef readonly int64_t positions
    cdef readonly double likelihood

    @cython.locals(node=Node, ply=Py_ssize_t, move=int, after=Board)
    cpdef learn_game(
        self, Board board, int half_komi, list moves, list chosen, int symmetry, double rate
    )
    @cython.locals(
        features=MoveFeatures, total=double, index=int, logit=double, group=int, gradient=double,
        at=int,
    )
    cdef void _learn(self, Node node, int best, double rate) noexcept
    cdef void _describe(self, Node node, int move) noexcept
