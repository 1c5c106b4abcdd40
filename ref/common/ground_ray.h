/* Lines of sight through the ground, by the voxel walk of Amanatides and Woo, "A Fast Voxel
 * Traversal Algorithm for Ray Tracing" (1987). */
#ifndef REF_COMMON_GROUND_RAY_H
#define REF_COMMON_GROUND_RAY_H

#include "ref/common/ground.h"

/* Whether the way from one point to another enters a solid voxel, other than the one that holds its
 * end. Outside the ground one step crosses all the air, so the cost is bounded by its size. */
static inline bool ground_blocks(const ground_frame *ground, const uint *solid, vec3 from,
                                 vec3 to) {
    const float start[3] = {from.x, from.y, from.z}, end[3] = {to.x, to.y, to.z};
    int at[3], last[3];
    float pace[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = voxel_along(ground, axis, start[axis]);
        last[axis] = voxel_along(ground, axis, end[axis]);
        pace[axis] = reciprocal(greater(magnitude(end[axis] - start[axis]), SMALLEST_ROOTED));
    }
    for (;;) {
        int next = -1;
        float soonest = 0.0f;
        for (int axis = 0; axis < 3; axis++) {
            const int face = at[axis] + (last[axis] > at[axis] ? 1 : 0);
            const float time = magnitude(face_along(ground, axis, face) - start[axis]) * pace[axis];
            if (at[axis] != last[axis] && (next < 0 || time < soonest)) {
                next = axis;
                soonest = time;
            }
        }
        if (next < 0)
            return false;
        if (ground_row(ground, solid, at[0], at[1], at[2], 1) != 0u)
            return true;
        at[next] += last[next] > at[next] ? 1 : -1;
    }
}

#endif
