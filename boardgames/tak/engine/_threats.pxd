cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._node as nodes
from boardgames.tak._board cimport Board
from boardgames.tak.engine._node cimport Node

cdef const int _TREE_SIZE, _MAX_THREAT_PLIES, _HOPELESS, MAX_MOVES


@cython.final
cdef class ThreatSearch:
    cdef Node root
    cdef set earlier
    cdef int no_progress, length
    cdef readonly int64_t steps
    cdef uint64_t[41] path  # _MAX_THREAT_PLIES + 1
    # Each has _TREE_SIZE entries.
    cdef uint16_t[65536] moves, first, children
    cdef int[65536] proof, disproof
    cdef uint8_t[65536] plies
    cdef uint64_t[65536] keys

    cpdef set_up(self, Board board, int reversible_plies, set earlier)
    @cython.locals(end=int64_t)
    cpdef bint run(self, int64_t steps) except -1
    @cython.locals(line=list, entry=int)
    cpdef list line(self)
    @cython.locals(found=list, entries=list, entry=int, threat=int)
    cpdef list wins(self)
    @cython.locals(entry=int, work=int)
    cdef void _add(self, Node node, int move) noexcept
    @cython.locals(best=int, child=int)
    cdef int _visit(self, Node node, int entry) except -1
    @cython.locals(attacks=bint, child=Node, index=int, move=int, result=int)
    cdef int _expand(self, Node node, int entry) except -1
    @cython.locals(ply=int)
    cdef bint _may_be_drawn(self, Node node) except -1
    @cython.locals(proof=int, disproof=int, child=int, after=int)
    cdef void _update(self, int entry, bint attacks) noexcept
    @cython.locals(best=int, child=int)
    cdef int _deciding_child(self, int entry, bint attacks) noexcept
