/* The `corners` of ref/air/grid.h, for a register of points. */
#ifndef REF_AIR_TUNED_CORNERS_H
#define REF_AIR_TUNED_CORNERS_H

#include "ref/air/tuned/sampling.h"

typedef struct {
    stencils at;
    floats weight[4]; /* lower left, lower right, upper left, upper right */
} wide_corners;

INLINE void find_corners(wide_corners *found, const float *room, air_grid grid, wide2 point) {
    stencils *at = &found->at;
    find_stencils(at, grid, (wide3){point.x, point.y, splat(0.0f)}, (vec3){0.0f, 0.5f, 0.0f},
                  (vec3){(float)grid.columns + 0.75f, (float)grid.rows + 0.75f, 0.0f}, false);
    const wide2 lower = pairs_at(room, at, at->is_consecutive),
                upper = pairs_at(room + grid.pitch, at, at->is_consecutive);
    const floats right = at->way.x, up = at->way.y, left = 1.0f - right, down = 1.0f - up;
    const floats share[4] = {where(lower.x > 0.0f, left * down),
                             where(lower.y > 0.0f, right * down), where(upper.x > 0.0f, left * up),
                             where(upper.y > 0.0f, right * up)};
    const floats total = (share[0] + share[1]) + (share[2] + share[3]);
    const floats scale = wide_reciprocal(wide_greater(total, splat(AIR_LEAST_WEIGHT)));
    UNROLL
    for (int corner = 0; corner < 4; corner++)
        found->weight[corner] = share[corner] * scale;
}

INLINE floats wide_sampled(const float *scalar, air_grid grid, const wide_corners *near) {
    const wide2 lower = pairs_at(scalar, &near->at, near->at.is_consecutive),
                upper = pairs_at(scalar + grid.pitch, &near->at, near->at.is_consecutive);
    return (near->weight[0] * lower.x + near->weight[1] * lower.y) +
           (near->weight[2] * upper.x + near->weight[3] * upper.y);
}

#endif
