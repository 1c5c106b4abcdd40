// Empties the grid, so that it can be rebuilt.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_ERASE)

#include "bodies/algebra.glsl"

void main() {
    int word = this_element();
    if (word >= int(lane_grid_extent[0].count))
        return;
    lane_grid[word] = 0;
}
