cimport cython
from libc.stdint cimport int64_t, uint64_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._node as nodes
cimport boardgames.tak.engine._table as tables
from boardgames.tak._board cimport Board
from boardgames.tak._movegen cimport MoveList
from boardgames.tak.engine._evaluation_cache cimport EvaluationCache
from boardgames.tak.engine._evaluator cimport Evaluator
from boardgames.tak.engine._node cimport Node
from boardgames.tak.engine._ordering cimport Ordering
from boardgames.tak.engine._parameters cimport Parameters
from boardgames.tak.engine._table cimport TranspositionTable

cdef const int WIN, PROVEN, _NEEDS_SEARCH, _HISTORY_PLIES, _CALLBACKS_A_SECOND, _UNLOCKED_DEPTH
cdef const int _PROOF_DEPTH
cdef const int _SINGULAR_DEPTH, _SINGULAR_PER_PLY


@cython.final
cdef class Search:
    cdef readonly Node root
    cdef readonly Evaluator evaluator
    cdef TranspositionTable table
    cdef EvaluationCache cache
    cdef Ordering ordering
    cdef Parameters params
    cdef int no_progress, root_depth
    cdef public int64_t nodes, node_limit
    cdef int64_t next_poll, path_draws
    cdef public object should_stop
    cdef readonly bint stopped
    cdef public double deadline
    cdef double next_callback
    cdef MoveList excluded
    cdef uint64_t[165] keys  # _HISTORY_PLIES + MAX_PLIES + 1

    @cython.locals(back=int)
    cpdef set_up(self, Board board, int reversible_plies, object earlier)
    @cython.locals(index=int)
    cpdef exclude(self, object moves)
    cpdef store_win(self, uint64_t key, int move, int plies)
    @cython.locals(entry=uint64_t)
    cpdef int run(self, int depth, int alpha, int beta) except -1000000
    @cython.locals(now=double)
    cdef int _poll(self) except -1 nogil
    cdef int _call_back(self) except -1 with gil
    @cython.locals(index=int)
    cdef bint _is_excluded(self, int move) noexcept nogil
    @cython.locals(result=int, winner=int)
    cdef int _enter(self, Node node, int depth) except -1000000 nogil
    @cython.locals(here=int, back=int)
    cdef bint _is_drawn(self, Node node) noexcept nogil
    cdef int _static(self, Node node) noexcept nogil
    @cython.locals(is_pv=bint, entry=uint64_t, score=int, static=int, is_deep_enough=bint, is_proved=bint)
    cdef int _negamax(
        self, Node node, int depth, int alpha, int beta, bint is_cut
    ) except -1000000 nogil
    @cython.locals(
        tt_move=int, extension=int, s_beta=int, others=int, is_pv=bint, move_limit=int, best=int,
        best_move=int, tried=int, draws=int64_t, move=int, ranked=bint, score=int, new_depth=int,
        bounds=int, first=int, min_gain=int, is_hopeless=bint,
    )
    cdef int _expand(
        self, Node node, int depth, int alpha, int beta, uint64_t entry, int skip, bint is_cut
    ) except -1000000 nogil
    cdef int _legal_killer(self, Node node) noexcept nogil
    @cython.locals(reliable=int)
    cdef bint _may_be_singular(self, Node node, uint64_t entry, int depth) noexcept nogil
    @cython.locals(reduction=int, score=int)
    cdef int _pvs(
        self, Node node, int depth, int alpha, int beta, int tried, bint is_pv, bint is_cut
    ) except -1000000 nogil
    @cython.locals(bonus=int, malus=int, index=int)
    cdef void _update_history(self, Node node, int best_move, int depth, int tried) noexcept nogil
    @cython.locals(error=int)
    cdef void _store(self, Node node, int move, int score, int depth, int bounds) noexcept nogil


cdef int _bound_for(bint is_above) noexcept nogil
cdef int _shift_mate_score(int score, int plies_on) noexcept nogil
