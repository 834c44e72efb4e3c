cimport cython

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board
from boardgames.tak._movegen cimport MoveList
from boardgames.tak._planes cimport PlaneWriter
from boardgames.tak._primitives cimport Flags, Floats, flags_in, floats_in


@cython.final
cdef class BoardBatch:
    cdef PlaneWriter writer
    cdef double komi
    cdef list boards, move_codes
    cdef MoveList codes

    @cython.locals(board=Board)
    cpdef Board get(self, Py_ssize_t row)
    @cython.locals(board=Board)
    cpdef void put(self, Py_ssize_t row, Board source)
    @cython.locals(row=Py_ssize_t, board=Board, action=Py_ssize_t, ended=list)
    cpdef list advance(self, list actions)
    @cython.locals(
        numbers=Floats, flags=Flags, length=Py_ssize_t, row=Py_ssize_t, board=Board,
        writer=PlaneWriter, movers=list,
    )
    cpdef list fill(self, object observations, object masks)
    @cython.locals(row=Py_ssize_t, board=Board, fraction=double, index=int, actions=list)
    cpdef list pick(self, list fractions)
