/* Maths from + - * and integer operations alone; docs/arithmetic.md has the rules. Selects are
 * bit masks, because gcc does not vectorise most conditional expressions on floats. */
#ifndef REF_COMMON_MATHS_H
#define REF_COMMON_MATHS_H

#include "core/vec3.h"
#include "ref/stage.h"

#include <string.h>

INLINE int bits_of(float x) {
    int bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

INLINE float float_of(int bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

INLINE float pick(int condition, float if_true, float if_false) {
#ifdef REF_PLAIN_SELECTS /* for stages that are never vectorised, where masks are slower */
    return condition ? if_true : if_false;
#else
    const int mask = -condition;
    return float_of((bits_of(if_true) & mask) | (bits_of(if_false) & ~mask));
#endif
}

/* Both give `b` if `a` is a NaN, so a clamped value is always safe as an index. */
INLINE float lesser(float a, float b) {
    return pick(a < b, a, b);
}

INLINE float greater(float a, float b) {
    return pick(a > b, a, b);
}

INLINE float clamped(float x, float low, float high) {
    return lesser(greater(x, low), high);
}

INLINE float saturated(float x) {
    return clamped(x, 0.0f, 1.0f);
}

INLINE float magnitude(float x) {
    return float_of(bits_of(x) & INT32_MAX);
}

/* 1 if |x| is `limit` or more, infinite or a NaN; else 0. */
INLINE int beyond(float x, float limit) {
    return (bits_of(x) & INT32_MAX) >= bits_of(limit);
}

/* What may be stored: drivers disagree on denormals and on the sign of zero. */
INLINE float canonical(float x) {
    return pick((bits_of(x) & INT32_MAX) < SMALLEST_STORED_BITS, 0.0f, x);
}

/* The nearest integer, for |x| < FIXED_LIMIT: adding 1.5 * 2^23 leaves it in the low bits. */
INLINE int to_fixed(float x) {
    return (int)((uint)bits_of(x + 12582912.0f) - 0x4b400000u);
}

INLINE float lerp(float from, float to, float share_of_way) {
    return from + (to - from) * share_of_way;
}

INLINE float smooth_step(edges range, float x) {
    const float t = saturated((x - range.start) * range.inverse_width);
    return t * t * (3.0f - 2.0f * t);
}

/* 1/x for 2^-60 <= x <= 2^60: a guess from the bits, and Newton's method. */
INLINE float reciprocal(float x) {
    float y = float_of((int)(0x7ef311c7u - (uint)bits_of(x)));
    UNROLL
    for (int round = 0; round < 3; round++)
        y = y + y * (1.0f - x * y);
    return y;
}

/* 1/sqrt(x) for 2^-60 <= x <= 2^60, likewise. */
INLINE float reciprocal_root(float x) {
    float y = float_of((int)(0x5f375a86u - ((uint)bits_of(x) >> 1)));
    const float half_x = 0.5f * x;
    UNROLL
    for (int round = 0; round < 3; round++)
        y = y + y * (0.5f - half_x * y * y);
    return y;
}

#define SMALLEST_ROOTED 1e-12f

/* sqrt(x) for x <= 2^60; an x under SMALLEST_ROOTED counts as that. */
INLINE float root(float x) {
    x = greater(x, SMALLEST_ROOTED);
    return x * reciprocal_root(x);
}

/* e^x, with x clamped to +-40: x = n ln 2 + r with ln 2 in two parts, and Taylor's series in r. */
INLINE float exponential(float x) {
    x = clamped(x, -40.0f, 40.0f);
    const int octaves = (int)(x * 1.44269504f + 64.5f) - 64;
    const float r = x - (float)octaves * 0.693359375f + (float)octaves * 2.12194440e-4f;
    float sum = 1.98412698e-4f;
    sum = sum * r + 1.38888889e-3f;
    sum = sum * r + 8.33333333e-3f;
    sum = sum * r + 4.16666667e-2f;
    sum = sum * r + 1.66666667e-1f;
    sum = sum * r + 0.5f;
    return (1.0f + (r + r * r * sum)) * float_of((octaves + 127) << 23);
}

typedef struct {
    float x, y;
} vec2;

INLINE vec2 sum2(vec2 a, vec2 b) {
    return (vec2){a.x + b.x, a.y + b.y};
}

INLINE vec2 difference2(vec2 a, vec2 b) {
    return (vec2){a.x - b.x, a.y - b.y};
}

INLINE vec2 scaled2(vec2 a, float factor) {
    return (vec2){a.x * factor, a.y * factor};
}

INLINE float dot2(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* Of length 1, or shorter if `a` is next to nothing. */
INLINE vec2 unit2(vec2 a) {
    return scaled2(a, reciprocal_root(greater(dot2(a, a), SMALLEST_ROOTED)));
}

/* (cos, sin) of an angle from 0 to 1 turn: Taylor's series about the nearest quarter turn. */
INLINE vec2 direction(float turns) {
    const int quarters = (int)(turns * 4.0f + 0.5f);
    const float r = (turns - (float)quarters * 0.25f) * 6.28318531f, r2 = r * r;
    float sine = 2.75573192e-6f;
    sine = sine * r2 - 1.98412698e-4f;
    sine = sine * r2 + 8.33333333e-3f;
    sine = sine * r2 - 1.66666667e-1f;
    sine = r + r * (r2 * sine);
    float cosine = 2.48015873e-5f;
    cosine = cosine * r2 - 1.38888889e-3f;
    cosine = cosine * r2 + 4.16666667e-2f;
    cosine = cosine * r2 - 0.5f;
    cosine = 1.0f + r2 * cosine;
    const vec2 turned = {pick(quarters & 1, -sine, cosine), pick(quarters & 1, cosine, sine)};
    return scaled2(turned, pick((quarters & 2) != 0, -1.0f, 1.0f));
}

/* A lane of two planes, `stride` apart. */
INLINE vec2 load2(const float *planes, int stride, int element) {
    return (vec2){planes[element], planes[stride + element]};
}

INLINE void store2(float *planes, int stride, int element, vec2 value) {
    planes[element] = canonical(value.x);
    planes[stride + element] = canonical(value.y);
}

INLINE vec3 difference3(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE vec3 scaled3(vec3 a, float factor) {
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

INLINE float dot3(vec3 a, vec3 b) {
    return (a.x * b.x + a.y * b.y) + a.z * b.z;
}

#endif
