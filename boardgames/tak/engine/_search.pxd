cimport cython
from libc.stdint cimport int64_t, uint64_t

cimport boardgames.tak._board as core
cimport boardgames.tak.engine._node as nodes
cimport boardgames.tak.engine._roads as roads
cimport boardgames.tak.engine._table as tables
from boardgames.tak._board cimport Board
from boardgames.tak.engine._judge cimport Judge
from boardgames.tak.engine._node cimport Node
from boardgames.tak.engine._ordering cimport History
from boardgames.tak.engine._table cimport Table

cdef int _WIN, _PROVEN, _UNSETTLED, _REMEMBERED, _POLL_EVERY
cdef int[64] _LOG
cdef int _MARGIN, _MARGIN_PER_PLY, _DEEPEST_MARGIN, _HOPELESS_PER_PLY
cdef int _SINGULAR_DEPTH, _SINGULAR_PER_PLY, _LATENESS_PER_PLY, _MERIT_PER_PLY


@cython.final
cdef class Search:
    cdef readonly Node root
    cdef readonly Judge judge
    cdef Table table
    cdef History history
    cdef int no_progress, root_depth
    cdef public int64_t nodes, node_limit
    cdef int64_t next_poll, path_draws
    cdef public object should_stop
    cdef readonly bint stopped
    cdef public list left_out
    cdef uint64_t[165] keys  # _REMEMBERED + MOST_PLIES + 1
    cdef int[65] guesses

    @cython.locals(back=int)
    cpdef set_up(self, Board board, int lull, object earlier)
    cpdef int run(self, int depth, int alpha, int beta) except -1000000
    @cython.locals(node=Node, result=int, winner=int)
    cdef int _enter(self, Node parent, int move) except -1000000
    @cython.locals(here=int, back=int)
    cdef bint _is_drawn(self, Node node) noexcept
    @cython.locals(node=Node, calm=bint, principal=bint, entry=uint64_t, score=int, guess=int)
    cdef int _visit(self, Node parent, int depth, int alpha, int beta) except -1000000
    @cython.locals(
        remembered=int, extension=int, bar=int, others=int, principal=bint, enough=int, best=int,
        best_move=int, tried=int, draws=int64_t, move=int, ranked=bint, score=int, onward=int,
        bounds=int,
    )
    cdef int _expand(
        self, Node node, int depth, int alpha, int beta, uint64_t entry, int skip
    ) except -1000000
    @cython.locals(reliable=int)
    cdef bint _may_be_singular(self, Node node, uint64_t entry, int depth) noexcept
    @cython.locals(enough=int, hopeless=bint)
    cdef int _moves_worth_trying(self, Node node, int depth, int alpha) noexcept
    @cython.locals(cut=int, score=int)
    cdef int _try(
        self, Node node, int depth, int alpha, int beta, int tried, bint principal
    ) except -1000000
    @cython.locals(lateness=int, plies=int, fine=int)
    cdef int _reduction(self, Node node, int depth, int tried, bint principal) noexcept
    @cython.locals(bonus=int, index=int)
    cdef void _reward(self, Node node, int best_move, int depth, int tried) noexcept
    @cython.locals(error=int)
    cdef void _remember(self, Node node, int move, int score, int depth, int bounds) noexcept


cdef int _seen_from(int score, int plies_on) noexcept
