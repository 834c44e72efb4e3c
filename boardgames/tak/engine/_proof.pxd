cimport cython
from libc.stdint cimport int64_t, uint64_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._node as nodes
from boardgames.tak._board cimport Board
from boardgames.tak.engine._node cimport Node
from boardgames.tak.engine._ordering cimport Ordering


@cython.final
cdef class Prover:
    cdef int no_progress, slot_bits
    cdef set drawn
    cdef bint has_draws
    cdef public object should_stop
    cdef public bint stopped
    cdef readonly int64_t nodes
    cdef Ordering ordering
    cdef unsigned long long[::1] table

    @cython.locals(
        move=int, key=uint64_t, slot=Py_ssize_t, known=int, known_plies=int, known_quiet=int
    )
    cpdef int winning_move(self, Node node, int plies, int quiet) except -1
    @cython.locals(move=int)
    cpdef int defending_move(self, Node node, int plies, int quiet) except -1
    @cython.locals(board=Board, at_most=int)
    cdef bint _has_enough_pieces(self, Node node, int plies) noexcept
    @cython.locals(index=int, move=int, forcing=bint)
    cdef int _attack(self, Node node, int plies, int quiet) except -1
    @cython.locals(killer=int, move=int)
    cdef bint _can_defend(self, Node node, int plies, int quiet) except -1
    @cython.locals(result=int)
    cdef bint _defends(self, Node node, int move, int plies, int quiet) except -1
    @cython.locals(result=int, plies=int, may_be_drawn=bint)
    cdef int _step(self, Node node, int move) except -100
