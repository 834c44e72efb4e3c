from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.time cimport perf_counter
from libc.math cimport exp, sqrt
from libc.stdint cimport int16_t, uint8_t, uint64_t

ctypedef int16_t* Vector
ctypedef float* Floats
ctypedef uint8_t* Flags
ctypedef uint64_t* Words

cdef extern from "_primitives.h":
    size_t alignment_for "tak_alignment"(size_t size)
    void* zeros_in "tak_zeros_in"(char* block, size_t size)
    cpdef int count "tak_count"(uint64_t squares) noexcept nogil
    cpdef int first_square "tak_first_square"(uint64_t squares) noexcept nogil
    int last_square "tak_last_square"(uint64_t squares) noexcept nogil
    int largest "tak_largest"(int* numbers, int length, int least) noexcept nogil
    void prefetch "tak_prefetch"(Words entries, Py_ssize_t index) noexcept nogil
    void flood_edges "tak_flood_edges"(
        Words target, Words source, int first, uint64_t road, uint64_t squares
    ) noexcept nogil
    void count_placements "tak_count_placements"(
        Words target, Words roads, Words edges, uint64_t empty, uint64_t most
    ) noexcept nogil
    void add_difference "tak_add_difference"(
        Vector target, Vector source, Vector old, Vector new, int length
    ) noexcept nogil
    void clipped_sum "tak_clipped_sum"(
        Vector target, Vector* terms, int used, int ceiling, int length
    ) noexcept nogil
    void multiply "tak_multiply"(int* target, Vector matrix, Vector vector, int rows, int length) noexcept nogil


cdef inline Vector new_vector(list memory, size_t length) except NULL:
    # Aligned to a cache line at least, so that no load spans two.
    cdef size_t size = length * sizeof(int16_t)
    cdef bytearray block = PyByteArray_FromStringAndSize(NULL, size + alignment_for(size))
    memory.append(block)
    return <Vector>zeros_in(block, size)


cdef inline Words new_words(list memory, size_t length) except NULL:
    return <Words>new_vector(memory, 4 * length)


cdef inline Vector row_in(Vector rows, Py_ssize_t index, int length) noexcept nogil:
    return rows + index * length


cdef inline Flags flags_in(object array, Py_ssize_t length) except NULL:
    # Cython's typed memoryviews take longer to set up than a position takes to write.
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE)
    cdef Flags memory = <Flags>buffer.buf
    cdef bint fits = buffer.len == length
    PyBuffer_Release(&buffer)
    if not fits:
        raise ValueError("the array does not have the size that is needed")
    return memory


cdef inline Floats floats_in(object array, Py_ssize_t length) except NULL:
    return <Floats>flags_in(array, length * sizeof(float))


cdef inline Words words_in(object array, Py_ssize_t length) except NULL:
    return <Words>flags_in(array, length * sizeof(uint64_t))


cdef inline Vector vector_in(object array, Py_ssize_t length) except NULL:
    return <Vector>flags_in(array, length * sizeof(int16_t))
