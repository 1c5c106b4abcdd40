// The twin of ref/bodies/voxels.h.
#ifndef BODIES_VOXELS_GLSL
#define BODIES_VOXELS_GLSL

#include "bodies/bits.glsl"
#include "bodies/box.glsl"
#include "common/ground.glsl"
#include "systems/bodies/ground_layout.h"

struct span {
    ivec3 low, high;
};

#define NO_SPAN (span(ivec3(0), ivec3(0)))

span window_for(box reached, vec3 middle) {
    span window = NO_SPAN;
    for (int axis = 0; axis < 3; axis++) {
        int high = voxel_along(axis, reached.high[axis]) + 1;
        int centred = voxel_along(axis, middle[axis]) - BODIES_WINDOW / 2;
        window.low[axis] =
            max(voxel_along(axis, reached.low[axis]), min(centred, high - BODIES_WINDOW));
        window.high[axis] = max(min(high, window.low[axis] + BODIES_WINDOW), window.low[axis] + 1);
    }
    return window;
}

vec3 corner_at(ivec3 voxel) {
    return vec3(face_along(0, voxel.x), face_along(1, voxel.y), face_along(2, voxel.z));
}

box box_of(span voxels) {
    return box(corner_at(voxels.low), corner_at(voxels.high));
}

bodies_shape shape_of(box filled, int body) {
    vec3 size = (filled.high - filled.low) * 0.5, middle = filled.low + size;
    return bodies_shape(canonical3(middle), 0.0, canonical3(size), BODIES_BOX, body, BODIES_NONE,
                        0u, 0, BODIES_GROUND_GRIP, canonical(taxicab(size)), 0.0, 0);
}

span take_run(inout uint row, int x, int y, int z) {
    uint after = row + (row & (0u - row));
    span run = {ivec3(x + lowest_bit(row), y, z), ivec3(x + lowest_bit(after), y + 1, z + 1)};
    row &= after;
    return run;
}

struct run_walk {
    span window;
    int y, z;
    uint left;
};

run_walk walk_in(span window) {
    return run_walk(window, window.high.y, window.high.z - 1, 0u);
}

bool find_row(inout run_walk walk) {
    while (walk.left == 0u) {
        bool wraps = walk.z + 1 >= walk.window.high.z;
        walk.y -= wraps ? 1 : 0;
        walk.z = wraps ? walk.window.low.z : walk.z + 1;
        if (walk.y < walk.window.low.y)
            return false;
        walk.left =
            ground_row(walk.window.low.x, walk.y, walk.z, walk.window.high.x - walk.window.low.x);
    }
    return true;
}

#endif
