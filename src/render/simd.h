/* How a picture's loops over pixels come to use SIMD. */
#ifndef RENDER_SIMD_H
#define RENDER_SIMD_H

#include "render/vector.h"

#include <stdint.h>
#include <string.h>

/* A loop vectorises only if all that it calls is inlined. */
#define PER_PIXEL static inline __attribute__((always_inline))
#define EACH_PIXEL _Pragma("omp simd")

/* Compiles a function once more for each wider instruction set, where the loader can choose among
 * them. A sanitizer is not yet running when it does. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define WIDE __attribute__((target_clones("default", "avx2", "avx512f")))
#else
#define WIDE
#endif

/* gcc makes a branch of a choice among floats, which stops it from vectorising a long loop. So
 * these choose among their bits. */
PER_PIXEL int32_t bits_in(float x) {
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

PER_PIXEL float float_in(int32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

PER_PIXEL float either(int condition, float if_true, float if_false) {
    return float_in((bits_in(if_true) & -condition) | (bits_in(if_false) & ~-condition));
}

/* Neither end may be negative. Not a number becomes one of them. */
PER_PIXEL float kept_within(float x, float least, float most) {
    const int32_t bits = bits_in(x), low = bits_in(least), high = bits_in(most);
    const int32_t raised = bits > low ? bits : low;
    return float_in(raised < high ? raised : high);
}

/* As `ramp`. */
PER_PIXEL float fade(float x, float start, float end) {
    return eased(kept_within((x - start) * (1 / (end - start)), 0, 1));
}

#endif
