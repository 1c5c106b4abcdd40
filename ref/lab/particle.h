/* What the particle stages share: walking by object, 2 x 2 matrices, and the grid's kernel. */
#ifndef REF_LAB_PARTICLE_H
#define REF_LAB_PARTICLE_H

#include "ref/common/maths.h"
#include "systems/lab/layout.h"

enum { PARTICLE_GRAIN = 2048, RUN = 128 };

/* Up to RUN particles of one object. Its material is then the same in every SIMD lane, and what a
 * stage keeps between its loops stays in the first-level cache. */
typedef struct {
    int first, count;
    const lab_object *object;
} particle_run;

INLINE particle_run run_from(const lab_object *object, int first, int end) {
    while (first < end && first >= object->first + object->count) {
        first = object->first + object->capacity;
        object += first < end;
    }
    const int object_end = object->first + object->count;
    const int left = (object_end < end ? object_end : end) - first;
    return (particle_run){first, left < RUN ? left : RUN, object};
}

#define FOR_EACH_RUN(run, lane, work)                                                           \
    for (particle_run run =                                                                     \
             run_from(&(lane)->objects[(lane)->owner[(work).begin]], (work).begin, (work).end); \
         (run).count > 0; (run) = run_from((run).object, (run).first + (run).count, (work).end))

INLINE float by_seed(seeded property, float seed) {
    return property.base + property.slope * seed;
}

typedef struct {
    float xx, xy, yx, yy;
} matrix;

INLINE matrix load_matrix(const float *planes, int stride, int particle) {
    return (matrix){planes[particle], planes[stride + particle], planes[2 * stride + particle],
                    planes[3 * stride + particle]};
}

INLINE void store_matrix(float *planes, int stride, int particle, matrix value) {
    planes[particle] = canonical(value.xx);
    planes[stride + particle] = canonical(value.xy);
    planes[2 * stride + particle] = canonical(value.yx);
    planes[3 * stride + particle] = canonical(value.yy);
}

INLINE float determinant2(matrix m) {
    return m.xx * m.yy - m.xy * m.yx;
}

/* Adds a weighted share of four amounts to a node's or a cell's sums, which may wrap. */
INLINE void add_fixed(int *restrict sums, const float *restrict amounts, float weight_of_share) {
    SIMD
    for (int k = 0; k < LAB_SUMS; k++)
        sums[k] = (int)((uint)sums[k] + (uint)to_fixed(amounts[k] * weight_of_share));
}

/* Keeps a position off the world's edges. */
INLINE vec2 confined(const lab_params *args, vec2 position) {
    return (vec2){clamped(position.x, LAB_SKIN, args->columns - LAB_SKIN),
                  clamped(position.y, LAB_SKIN, args->rows - LAB_SKIN)};
}

/* The quadratic B-spline along one axis. */
typedef struct {
    int node;     /* the first of three */
    float offset; /* cells from that node to the particle */
    float weight[3];
} spline;

INLINE spline spline_at(float position) {
    const int node = (int)(position + 0.5f);
    const float offset = position - (float)(node - 1);
    const float low = 1.5f - offset, middle = offset - 1.0f, high = offset - 0.5f;
    return (spline){node, offset, {0.5f * low * low, 0.75f - middle * middle, 0.5f * high * high}};
}

#endif
