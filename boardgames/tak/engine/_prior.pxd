cimport cython

from boardgames.tak._primitives cimport Vector

cdef const int GROUPS


@cython.final
cdef class Prior:
    cdef readonly object weights
    cdef Vector table
