cimport cython


@cython.final
cdef class Parameters:
    cdef public int rfp_margin
    cdef public int rfp_per_ply
    cdef public int futility_per_ply
    cdef public int lmp_base
    cdef public int lmp_per_square
    cdef public int rating_margin
    cdef public int rating_per_ply
    cdef public int lmr_base
    cdef public int lmr_per_log
    cdef public int lmr_pv
    cdef public int lmr_threat
    cdef public int lmr_defense
    cdef public int lmr_cut_node
    cdef public int lmr_rating
    cdef public int lmr_static
    cdef public int prior_weight
    cdef public int killer_bonus
    cdef public int history_per_ply
    cdef public int history_malus
    cdef public int correction_weight
    cdef public int gain_base, gain_per_ply
