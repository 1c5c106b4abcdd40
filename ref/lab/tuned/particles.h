/* ref/lab/particle.h, for a register of particles. */
#ifndef REF_LAB_TUNED_PARTICLES_H
#define REF_LAB_TUNED_PARTICLES_H

#include "ref/common/wide.h"
#include "ref/lab/particle.h"
#include "ref/tuned.h"
#include "systems/lab/cpu_layout.h"

typedef struct {
    floats xx, xy, yx, yy;
} matrices;

INLINE matrices load_matrices(const float *planes, int stride, int particle) {
    const wide2 top = wide_load2(planes, stride, particle),
                bottom = wide_load2(planes, stride, 2 * stride + particle);
    return (matrices){top.x, top.y, bottom.x, bottom.y};
}

INLINE void store_matrices(float *planes, int stride, int particle, matrices value) {
    wide_store2(planes, stride, particle, (wide2){value.xx, value.xy});
    wide_store2(planes, stride, 2 * stride + particle, (wide2){value.yx, value.yy});
}

INLINE floats determinants(matrices m) {
    return m.xx * m.yy - m.xy * m.yx;
}

INLINE floats by_seeds(seeded property, floats seed) {
    return property.base + property.slope * seed;
}

INLINE wide2 wide_confined(const lab_params *args, wide2 position) {
    return (wide2){wide_clamped(position.x, LAB_SKIN, args->columns - LAB_SKIN),
                   wide_clamped(position.y, LAB_SKIN, args->rows - LAB_SKIN)};
}

typedef struct {
    ints node;
    floats offset, weight[3];
} splines;

INLINE splines splines_at(floats position) {
    const ints node = truncated(position + 0.5f);
    const floats offset = position - floats_from(node - 1);
    const floats low = 1.5f - offset, middle = offset - 1.0f, high = offset - 0.5f;
    return (splines){node, offset, {0.5f * low * low, 0.75f - middle * middle, 0.5f * high * high}};
}

/* Asks for a later run's values. There are more planes than a processor follows by itself. */
INLINE void prefetch_planes(const void *lane, int planes, int stride, int particle) {
    UNROLL
    for (int k = 0; k < planes; k++)
        __builtin_prefetch((const float *)lane + (ptrdiff_t)k * stride + particle);
}

#endif
