/* For tuned stages: the functions of maths.h on a whole SIMD register, with the same bits in each
 * of its elements, and the transposes that a compiler does not find. A condition is a mask. */
#ifndef REF_COMMON_WIDE_H
#define REF_COMMON_WIDE_H

#include "ref/common/maths.h"

#if defined(__AVX2__)
#include <immintrin.h>
#define WIDTH 8
#define X86(name) _mm256_##name
#else
#define WIDTH 4
#ifdef __SSE2__
#include <emmintrin.h>
#define X86(name) _mm_##name
#endif
#endif

typedef float floats __attribute__((vector_size(4 * WIDTH)));
typedef int ints __attribute__((vector_size(4 * WIDTH)));
typedef uint uints __attribute__((vector_size(4 * WIDTH)));

/* Shuffles within each group of four elements. Indices from 4 on name those of `b`. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (ints){__VA_ARGS__})
#endif
#if WIDTH == 8
#define IN_QUAD(index, quad) ((index) % 4 + (index) / 4 * 8 + 4 * (quad))
#define SHUFFLE_QUADS(a, b, i, j, k, l)                                                      \
    SHUFFLE(a, b, IN_QUAD(i, 0), IN_QUAD(j, 0), IN_QUAD(k, 0), IN_QUAD(l, 0), IN_QUAD(i, 1), \
            IN_QUAD(j, 1), IN_QUAD(k, 1), IN_QUAD(l, 1))
#define ELEMENT_NUMBERS ((ints){0, 1, 2, 3, 4, 5, 6, 7})
#else
#define SHUFFLE_QUADS SHUFFLE
#define ELEMENT_NUMBERS ((ints){0, 1, 2, 3})
#endif

/* As many of `count` elements as fill whole registers. */
INLINE int in_whole_registers(int count) {
    return count - count % WIDTH;
}

INLINE floats splat(float x) {
    return x - (floats){0};
}

INLINE floats load_floats(const float *first) {
    floats values;
    memcpy(&values, first, sizeof values);
    return values;
}

INLINE ints load_ints(const void *first) {
    ints values;
    memcpy(&values, first, sizeof values);
    return values;
}

INLINE void store_floats(float *first, floats values) {
    memcpy(first, &values, sizeof values);
}

INLINE void store_ints(int *first, ints values) {
    memcpy(first, &values, sizeof values);
}

INLINE ints truncated(floats x) {
    return __builtin_convertvector(x, ints);
}

INLINE floats floats_from(ints x) {
    return __builtin_convertvector(x, floats);
}

INLINE bool is_any(ints mask) {
#ifdef X86
    return X86(movemask_ps)((floats)mask) != 0;
#else
    return ((mask[0] | mask[1]) | (mask[2] | mask[3])) != 0;
#endif
}

/* pick(mask, x, 0) */
INLINE floats where(ints mask, floats x) {
    return (floats)(mask & (ints)x);
}

INLINE floats wide_pick(ints mask, floats if_true, floats if_false) {
#if WIDTH == 8
    return _mm256_blendv_ps(if_false, if_true, (floats)mask);
#else
    return (floats)((mask & (ints)if_true) | (~mask & (ints)if_false));
#endif
}

INLINE floats wide_lesser(floats a, floats b) {
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return wide_pick(a < b, a, b);
#endif
}

INLINE floats wide_greater(floats a, floats b) {
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return wide_pick(a > b, a, b);
#endif
}

INLINE floats wide_clamped(floats x, float low, float high) {
    return wide_lesser(wide_greater(x, splat(low)), splat(high));
}

INLINE floats wide_magnitude(floats x) {
    return (floats)((ints)x & INT32_MAX);
}

INLINE ints wide_beyond(floats x, float limit) {
    return (ints)wide_magnitude(x) > bits_of(limit) - 1;
}

INLINE floats wide_canonical(floats x) {
    return where((ints)wide_magnitude(x) > SMALLEST_STORED_BITS - 1, x);
}

INLINE ints wide_to_fixed(floats x) {
#ifdef X86
    return (ints)X86(cvtps_epi32)(x);
#else
    return (ints)((uints)(x + 12582912.0f) - 0x4b400000u);
#endif
}

INLINE floats wide_lerp(floats from, floats to, floats share_of_way) {
    return from + (to - from) * share_of_way;
}

INLINE floats wide_smooth_step(edges range, floats x) {
    const floats t = wide_clamped((x - range.start) * range.inverse_width, 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

INLINE floats wide_reciprocal(floats x) {
    floats y = (floats)(0x7ef311c7u - (uints)x);
    UNROLL
    for (int round = 0; round < 3; round++)
        y = y + y * (1.0f - x * y);
    return y;
}

INLINE floats wide_reciprocal_root(floats x) {
    floats y = (floats)(0x5f375a86u - ((uints)x >> 1));
    const floats half_x = 0.5f * x;
    UNROLL
    for (int round = 0; round < 3; round++)
        y = y + y * (0.5f - half_x * y * y);
    return y;
}

INLINE floats wide_root(floats x) {
    x = wide_greater(x, splat(SMALLEST_ROOTED));
    return x * wide_reciprocal_root(x);
}

typedef struct {
    floats x, y;
} wide2;

INLINE wide2 wide_load2(const float *planes, int stride, int element) {
    return (wide2){load_floats(planes + element), load_floats(planes + stride + element)};
}

INLINE void wide_store2(float *planes, int stride, int element, wide2 value) {
    store_floats(planes + element, wide_canonical(value.x));
    store_floats(planes + stride + element, wide_canonical(value.y));
}

/* Four registers, as a 4 x 4 matrix for each group of four elements. */
typedef struct {
    floats row[4];
} quads;

INLINE quads transposed(quads in) {
    const floats low = SHUFFLE_QUADS(in.row[0], in.row[1], 0, 4, 1, 5),
                 high = SHUFFLE_QUADS(in.row[0], in.row[1], 2, 6, 3, 7),
                 other_low = SHUFFLE_QUADS(in.row[2], in.row[3], 0, 4, 1, 5),
                 other_high = SHUFFLE_QUADS(in.row[2], in.row[3], 2, 6, 3, 7);
    return (quads){
        {SHUFFLE_QUADS(low, other_low, 0, 1, 4, 5), SHUFFLE_QUADS(low, other_low, 2, 3, 6, 7),
         SHUFFLE_QUADS(high, other_high, 0, 1, 4, 5), SHUFFLE_QUADS(high, other_high, 2, 3, 6, 7)}};
}

/* Row k holds values[index[i] + k] in element i. */
INLINE quads gather_quads(const float *values, const int index[WIDTH]) {
    quads loaded;
    UNROLL
    for (int i = 0; i < 4; i++)
#if WIDTH == 8
        loaded.row[i] = _mm256_loadu2_m128(values + index[i + 4], values + index[i]);
#else
        loaded.row[i] = load_floats(values + index[i]);
#endif
    return transposed(loaded);
}

INLINE floats gather_floats(const float *values, const int index[WIDTH]) {
#if WIDTH == 8
    return (floats){values[index[0]], values[index[1]], values[index[2]], values[index[3]],
                    values[index[4]], values[index[5]], values[index[6]], values[index[7]]};
#else
    return (floats){values[index[0]], values[index[1]], values[index[2]], values[index[3]]};
#endif
}

/* values[index[i]] in element i of x, and the value after it in y. */
INLINE wide2 gather_pairs(const float *values, const int index[WIDTH]) {
    typedef double doubles __attribute__((vector_size(4 * WIDTH)));
    double pair[WIDTH];
    UNROLL
    for (int i = 0; i < WIDTH; i++)
        memcpy(&pair[i], values + index[i], sizeof *pair);
#if WIDTH == 8
    const floats low = (floats)(doubles){pair[0], pair[1], pair[4], pair[5]},
                 high = (floats)(doubles){pair[2], pair[3], pair[6], pair[7]};
#else
    const floats low = (floats)(doubles){pair[0], pair[1]},
                 high = (floats)(doubles){pair[2], pair[3]};
#endif
    return (wide2){SHUFFLE_QUADS(low, high, 0, 2, 4, 6), SHUFFLE_QUADS(low, high, 1, 3, 5, 7)};
}

/* Adds what were the elements i of four rows before they were transposed, as integers that may
 * wrap, to four sums. */
INLINE void add_quad(int *sums, quads amounts, int i) {
    typedef uint quad __attribute__((vector_size(16)));
#if WIDTH == 8
    const quad given = (quad)(i < 4 ? _mm256_castps256_ps128(amounts.row[i % 4])
                                    : _mm256_extractf128_ps(amounts.row[i % 4], 1));
#else
    const quad given = (quad)amounts.row[i];
#endif
    quad total;
    memcpy(&total, sums, sizeof total);
    total += given;
    memcpy(sums, &total, sizeof total);
}

#endif
