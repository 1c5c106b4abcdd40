/* Four floats that pictures work on as one. */
#ifndef RENDER_QUAD_H
#define RENDER_QUAD_H

#include "render/vector.h"

#include <stddef.h>

typedef float quad __attribute__((vector_size(16), aligned(4)));
typedef int whole_quad __attribute__((vector_size(16), aligned(4)));

static inline quad quad_of(vector three, float fourth) {
    return (quad){three.x, three.y, three.z, fourth};
}

static inline vector quad_vector(quad four) {
    return (vector){four[0], four[1], four[2]};
}

static inline quad quad_mix(quad from, quad to, float share) {
    return from + (to - from) * share;
}

static inline quad quad_least(quad a, quad b) {
    const whole_quad first = a < b;
    return (quad)(((whole_quad)a & first) | ((whole_quad)b & ~first));
}

static inline quad quad_most(quad a, quad b) {
    const whole_quad first = a > b;
    return (quad)(((whole_quad)a & first) | ((whole_quad)b & ~first));
}

static inline float quad_largest(quad four) {
    const float one = four[0] > four[1] ? four[0] : four[1],
                other = four[2] > four[3] ? four[2] : four[3];
    return one > other ? one : other;
}

/* Rounds toward zero. */
static inline whole_quad quad_whole(quad four) {
    return __builtin_convertvector(four, whole_quad);
}

static inline quad quad_fraction(quad four) {
    return four - __builtin_convertvector(quad_whole(four), quad);
}

/* Among eight values, of which `rear` is the first, at `way` from it along each axis. */
static inline quad quad_trilinear(const quad *rear, ptrdiff_t pitch, ptrdiff_t slab, quad way) {
    const quad *front = rear + slab;
    return quad_mix(quad_mix(quad_mix(rear[0], rear[1], way[0]),
                             quad_mix(rear[pitch], rear[pitch + 1], way[0]), way[1]),
                    quad_mix(quad_mix(front[0], front[1], way[0]),
                             quad_mix(front[pitch], front[pitch + 1], way[0]), way[1]),
                    way[2]);
}

#endif
