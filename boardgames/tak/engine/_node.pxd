cimport cython
from libc.stdint cimport uint16_t, uint64_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._inputs as inputs
cimport boardgames.tak.engine._roads as roads
from boardgames.tak._board cimport Board
from boardgames.tak._movegen cimport MoveList
from boardgames.tak.engine._network cimport Accumulator
from boardgames.tak.engine._roads cimport RoadInfo

cdef int POLL_EVERY
cdef const int MAX_PLIES, SCORE_BLOCK, WON, DRAWN, LOST, OPEN
cdef uint64_t _OTHER_SIDE


@cython.final
cdef class Node:
    cdef Board parent_board
    cdef RoadInfo parent_info
    cdef Accumulator parent_acc
    cdef readonly Board board
    cdef readonly RoadInfo info
    cdef readonly Accumulator acc
    cdef MoveList codes
    cdef readonly Node child
    cdef readonly int ply
    cdef int half_komi, move, earlier_move, threat, killer, reversible_plies, line_length
    cdef int estimate, static, rating, top_prior
    cdef bint is_safe, lacks_road, is_cached, is_evaluated
    cdef readonly uint64_t key
    cdef uint16_t[65] line  # MAX_PLIES + 1
    cdef uint16_t[32] tried
    cdef int[11088] move_scores  # MAX_MOVES + SCORE_BLOCK

    cpdef void set_up(self, Board board, int reversible_plies) noexcept nogil
    @cython.locals(node=Node)
    cpdef int reserve(self, int plies) except -1
    cpdef void open(self) noexcept nogil
    cpdef void descend(self, int move) noexcept nogil
    @cython.locals(key=uint64_t, square=int, _=int, is_reversible=bint, is_opening=bint)
    cdef void follow(self, Node parent, int move) noexcept nogil
    @cython.locals(may_stack=bint, changed=uint64_t)
    cdef void measure_roads(self) noexcept nogil
    cdef uint64_t empty(self) noexcept nogil
    cdef int pieces_left(self, int seat) noexcept nogil
    @cython.locals(lead=int)
    cdef int lead(self) noexcept nogil
    @cython.locals(no_road=bint, ending=int, lead=int)
    cdef int result(self) noexcept nogil
    cpdef int road_move(self) noexcept nogil
    @cython.locals(move=int, empty=uint64_t, side=int, kind=int)
    cdef int winning_move(self) noexcept nogil
    cpdef bint find_threat(self) noexcept nogil
    cpdef bint may_end_otherwise(self) noexcept nogil
    @cython.locals(path=uint64_t, exposed=uint64_t, kept=int, index=int, move=int)
    cdef void list_moves(self) noexcept nogil
    @cython.locals(index=int)
    cdef void extend_line(self, int move) noexcept nogil
    @cython.locals(index=int)
    cpdef list best_line(self)
