/* Bit counts and vector arithmetic. _primitives.py says what each function does.
 *
 * Instructions that some x86-64 processors lack are chosen at run time, so a wheel runs on all.
 */
#include <stdint.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* A large table gets huge pages, since its entries would each miss the TLB. */
#define HUGE_PAGE ((size_t)2 << 20)
#define tak_alignment(bytes) ((bytes) < HUGE_PAGE ? 64 : HUGE_PAGE)

static inline void *tak_zeros_in(char *block, size_t bytes) {
    block += -(uintptr_t)block % tak_alignment(bytes);
#ifdef MADV_HUGEPAGE
    if (bytes >= HUGE_PAGE) madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return memset(block, 0, bytes);
}

#if defined(__GNUC__) && defined(__x86_64__)
#define TARGET(instructions) __attribute__((target(#instructions)))
/* Defines a function that is compiled for any processor, for AVX2 and for AVX-512. */
#define VECTORIZED(name, parameters, arguments)                                                \
    static inline __attribute__((always_inline)) void name##_body parameters;                  \
    static __attribute__((noinline)) void name##_any parameters { name##_body arguments; }     \
    static TARGET(avx2) void name##_avx2 parameters { name##_body arguments; }                 \
    static TARGET(avx512vl) void name##_avx512 parameters { name##_body arguments; }           \
    static inline void name parameters {                                                       \
        if (__builtin_cpu_supports("avx512vl")) name##_avx512 arguments;                       \
        else if (__builtin_cpu_supports("avx2")) name##_avx2 arguments;                        \
        else name##_any arguments;                                                             \
    }                                                                                          \
    static inline void name##_body parameters
#else
#define VECTORIZED(name, parameters, arguments) static inline void name parameters
#endif

static inline int tak_count(uint64_t squares) {
#if defined(__GNUC__) && defined(__x86_64__)
    if (__builtin_expect(__builtin_cpu_supports("popcnt"), 1)) {
        /* Volatile, so that it is not moved ahead of the check. */
        __asm__ volatile("popcnt %0, %0" : "+r"(squares) : : "cc");
        return (int)squares;
    }
#endif
#ifdef __GNUC__
    return __builtin_popcountll(squares);
#else
    squares -= (squares >> 1) & 0x5555555555555555u;
    squares = (squares & 0x3333333333333333u) + ((squares >> 2) & 0x3333333333333333u);
    squares = (squares + (squares >> 4)) & 0x0F0F0F0F0F0F0F0Fu;
    return (int)((squares * 0x0101010101010101u) >> 56);
#endif
}

static inline int tak_first_square(uint64_t squares) {
#ifdef __GNUC__
    return __builtin_ctzll(squares);
#else
    return tak_count(~squares & (squares - 1));
#endif
}

static inline int tak_last_square(uint64_t squares) {
#ifdef __GNUC__
    return 63 - __builtin_clzll(squares);
#else
    for (int shift = 1; shift < 64; shift *= 2) squares |= squares >> shift;
    return tak_count(squares) - 1;
#endif
}

VECTORIZED(raise_to_largest, (int *result, const int *numbers, int length),
           (result, numbers, length)) {
    int largest = *result;
    for (size_t index = 0; index < (size_t)(length & ~15); index++)
        largest = numbers[index] > largest ? numbers[index] : largest;
    *result = largest;
}

static inline int tak_largest(const int *numbers, int length, int least) {
    raise_to_largest(&least, numbers, length);
    return least;
}

#ifdef __GNUC__
#define tak_prefetch(entries, index) __builtin_prefetch((entries) + (index))
typedef uint64_t Lanes __attribute__((vector_size(32), aligned(8), may_alias));
typedef uint16_t Units __attribute__((vector_size(32), aligned(2), may_alias));
#define ANY_LANE(lanes) ((lanes)[0] | (lanes)[1] | (lanes)[2] | (lanes)[3])
#define ZERO_LANES(lanes) ((Lanes)((lanes) == 0))
#else
#define tak_prefetch(entries, index) ((void)0)
typedef uint64_t Lanes;
typedef uint16_t Units;
#define ANY_LANE(lanes) (lanes)
#define ZERO_LANES(lanes) ((lanes) ? 0 : ~(Lanes)0)
#endif

#define GROW(lanes)                                                                            \
    ((lanes) | (lanes) << 8 | (lanes) >> 8 | ((lanes) << 1 & 0xFEFEFEFEFEFEFEFEu) |            \
     ((lanes) >> 1 & 0x7F7F7F7F7F7F7F7Fu))

VECTORIZED(tak_flood_edges,
           (uint64_t *target, const uint64_t *source, int first, uint64_t road, uint64_t squares),
           (target, source, first, road, squares)) {
    for (int lane = first; lane < first + 4; lane += sizeof(Lanes) / 8) {
        Lanes reach = *(const Lanes *)(source + lane), wider = *(const Lanes *)(source + lane + 4);
        Lanes added;
        /* Several steps for each check, since a wrong guess at the loop's end costs more. */
        do {
            for (int step = 0; step < 3; step++) {
                Lanes seeds = reach & road, wider_seeds = reach | (wider & road);
                Lanes grown = GROW(seeds) & squares, wider_grown = GROW(wider_seeds) & squares;
                added = (grown & ~reach) | (wider_grown & ~wider);
                reach |= grown;
                wider |= wider_grown;
            }
        } while (ANY_LANE(added));
        *(Lanes *)(target + lane) = reach;
        *(Lanes *)(target + lane + 4) = wider;
    }
}

VECTORIZED(tak_count_placements,
           (uint64_t *target, const uint64_t *roads, const uint64_t *edges, uint64_t empty,
            uint64_t most),
           (target, roads, edges, empty, most)) {
    const uint64_t pieces[] = {roads[0], roads[0], roads[1], roads[1]};
    const uint64_t starts[] = {edges[0], edges[2], edges[0], edges[2]};
    const uint64_t goals[] = {edges[1], edges[3], edges[1], edges[3]};
    for (int lane = 0; lane < 4; lane += sizeof(Lanes) / 8) {
        Lanes reach = {0}, placed = {0}, open;
        /* Each lane goes at its own pace: it places only once it has no more pieces to join. */
        do {
            Lanes grown = GROW(reach) | *(const Lanes *)(starts + lane);
            Lanes joined = grown & *(const Lanes *)(pieces + lane) & ~reach;
            open = ZERO_LANES(reach & *(const Lanes *)(goals + lane)) & ~ZERO_LANES(placed ^ most);
            Lanes places = open & ZERO_LANES(joined);
            reach |= joined | (grown & empty & places);
            placed -= places;
        } while (ANY_LANE(open));
        *(Lanes *)(target + lane) = placed;
    }
}

/* Tells the compiler that a vector's length leaves no remainder to handle. */
#define EACH_UNIT(unit, length) for (size_t unit = 0; unit < (size_t)(length & ~31); unit++)

VECTORIZED(tak_add_difference,
           (int16_t *target, const int16_t *source, const int16_t *__restrict old,
            const int16_t *__restrict added, int length),
           (target, source, old, added, length)) {
    EACH_UNIT(unit, length) target[unit] = (int16_t)(source[unit] - old[unit] + added[unit]);
}

/* Sums so many registers' worth of units at a time, for as long as that many are left. */
#define SUM_BLOCKS(registers)                                                                  \
    for (; first + registers * sizeof(Units) / 2 <= (size_t)length;                            \
         first += registers * sizeof(Units) / 2) {                                             \
        Units sums[registers] = {0};                                                           \
        for (int term = 0; term < used; term++)                                                \
            for (int at = 0; at < registers; at++)                                             \
                sums[at] += ((const Units *)(terms[term] + first))[at];                        \
        for (int at = 0; at < registers; at++) ((Units *)(target + first))[at] = sums[at];     \
    }

VECTORIZED(tak_clipped_sum,
           (int16_t *__restrict target, int16_t **terms, int used, int ceiling, int length),
           (target, terms, used, ceiling, length)) {
    const int16_t most = (int16_t)ceiling;
    size_t first = 0;
    SUM_BLOCKS(8)
    SUM_BLOCKS(2)
    EACH_UNIT(unit, length) {
        const int16_t total = target[unit] > 0 ? target[unit] : 0;
        target[unit] = total < most ? total : most;
    }
}

VECTORIZED(tak_multiply,
           (int *target, const int16_t *matrix, const int16_t *vector, int rows, int length),
           (target, matrix, vector, rows, length)) {
    /* Four rows at a time share the loads of the vector. */
    for (int row = 0; row < rows; row += 4) {
        const int16_t *a = matrix + row * length, *b = a + length, *c = b + length, *d = c + length;
        int sum_a = 0, sum_b = 0, sum_c = 0, sum_d = 0;
        EACH_UNIT(unit, length) {
            sum_a += a[unit] * vector[unit];
            sum_b += b[unit] * vector[unit];
            sum_c += c[unit] * vector[unit];
            sum_d += d[unit] * vector[unit];
        }
        target[row] = sum_a;
        target[row + 1] = sum_b;
        target[row + 2] = sum_c;
        target[row + 3] = sum_d;
    }
}
