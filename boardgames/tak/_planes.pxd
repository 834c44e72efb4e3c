cimport cython
from libc.stdint cimport uint16_t, uint64_t

cimport boardgames.tak._board as core
from boardgames.tak._board cimport Board
from boardgames.tak._movegen cimport MoveList, MoveTable
from boardgames.tak._primitives cimport Flags, Floats, flags_in, floats_in

cdef const int _MIDDLE_KOMI, _SHARED_PLANES


@cython.final
cdef class PlaneWriter:
    cdef readonly int planes
    cdef int size, width, stack_planes
    cdef object state_type
    cdef MoveTable table
    cdef double[4] full_reserves
    cdef uint16_t[65536] action_after

    @cython.locals(numbers=Floats, length=Py_ssize_t, row=Py_ssize_t, board=Board, seat=int)
    cpdef void write_observations(self, list views, object observations, object state_of)
    @cython.locals(height=int, owners=uint64_t, kind=int, depth=int)
    cdef void _write_stack(self, Floats numbers, Py_ssize_t at, Board board, int square, int seat) noexcept
    @cython.locals(
        shared=Py_ssize_t, owner=int, turn=int, lead=double, rank=int, file=int, plane=int,
        at=Py_ssize_t,
    )
    cdef void write_board(
        self, Floats numbers, Py_ssize_t first, Board board, int seat, double komi
    ) noexcept
    @cython.locals(flags=Flags, codes=MoveList, row=Py_ssize_t, others=list)
    cpdef list write_masks(self, list views, object masks)
    @cython.locals(index=int, after=int)
    cdef void write_mask(self, Flags flags, Py_ssize_t first, MoveList codes) noexcept
    @cython.locals(codes=MoveList, actions=list, index=int)
    cpdef list legal_actions(self, object view)
    @cython.locals(board=Board, index=int)
    cdef bint _list_moves(self, object view, MoveList codes) except -1
