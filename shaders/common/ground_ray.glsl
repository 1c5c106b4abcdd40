// The twin of ref/common/ground_ray.h.
#include "common/ground.glsl"

bool ground_blocks(vec3 start, vec3 end) {
    ivec3 at = ivec3(0), last = ivec3(0);
    vec3 pace = vec3(0.0);
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = voxel_along(axis, start[axis]);
        last[axis] = voxel_along(axis, end[axis]);
        pace[axis] = reciprocal(greater(magnitude(end[axis] - start[axis]), SMALLEST_ROOTED));
    }
    for (;;) {
        int next = -1;
        float soonest = 0.0;
        for (int axis = 0; axis < 3; axis++) {
            int face = at[axis] + (last[axis] > at[axis] ? 1 : 0);
            float time = magnitude(face_along(axis, face) - start[axis]) * pace[axis];
            if (at[axis] != last[axis] && (next < 0 || time < soonest)) {
                next = axis;
                soonest = time;
            }
        }
        if (next < 0)
            return false;
        if (ground_row(at.x, at.y, at.z, 1) != 0u)
            return true;
        at[next] += last[next] > at[next] ? 1 : -1;
    }
}
