cimport cython

cimport boardgames.tak._board as core
from boardgames.tak._primitives cimport Vector
from boardgames.tak.engine._move_features cimport MoveFeatures
from boardgames.tak.engine._node cimport Node
from boardgames.tak.engine._parameters cimport Parameters
from boardgames.tak.engine._prior cimport Prior

cdef const int _INDEX_BITS, _TAKEN, _LOWEST_RATING, ANY_GAIN
cdef const int _FLAT_GAINED, _SPREAD, _WALL, _THREAT_SQUARE, _BESIDE_OWN

cdef int _compact(int move) noexcept nogil
cdef int _reply_row(Node node) noexcept nogil
cdef int _follow_up_row(Node node) noexcept nogil
@cython.locals(threatens=int, is_beside_own=int)
cdef inline int _rating_by_hand(Node node, int move, int gain) noexcept nogil
cdef int _apply_gravity(int score, int bonus) noexcept nogil


@cython.final
cdef class Ordering:
    cdef Prior prior
    cdef Parameters params
    cdef MoveFeatures features
    cdef list memory
    cdef Vector butterfly, continuation

    @cython.locals(index=int)
    cdef void update(self, Node node, int move, int bonus) noexcept nogil
    @cython.locals(
        butterfly=Py_ssize_t, reply=Py_ssize_t, follow_up=Py_ssize_t, top_prior=int, index=Py_ssize_t,
        move=int, gain=int, rating=int,
    )
    cdef void rank(self, Node node, int done, int min_gain) noexcept nogil
    cdef inline int _prior_rating(self, Node node, int move, int gain) noexcept nogil
    @cython.locals(padded=int, best=int, index=Py_ssize_t)
    cdef int pick_next(self, Node node) noexcept nogil
