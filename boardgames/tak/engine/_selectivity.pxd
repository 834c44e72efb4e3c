cimport cython

from boardgames.tak.engine._node cimport Node
from boardgames.tak.engine._parameters cimport Parameters

cdef const int _RFP_MAX_DEPTH, _MOST_ABOVE_ALPHA, _MOST_BELOW_ALPHA
cdef int[64] _LOG

cdef bint is_far_above(Parameters params, Node node, int depth, int beta) noexcept nogil
@cython.locals(move_limit=int, is_futile=bint)
cdef int late_move_limit(Parameters params, Node node, int depth, int alpha) noexcept nogil
cdef bint is_rated_too_low(Parameters params, Node node, int depth) noexcept nogil
cdef int least_gain(Parameters params, Node node, int depth) noexcept nogil
@cython.locals(log_product=int, scaled=int, below_alpha=int)
cdef int late_move_reduction(
    Parameters params, Node node, int depth, int alpha, int tried, bint is_pv, bint is_cut
) noexcept nogil
