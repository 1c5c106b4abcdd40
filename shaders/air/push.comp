// Vorticity confinement, last step.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_confine_params, AIR_PUSH)

#include "air/grid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    for (int axis = 0; axis < AXES; axis++) {
        int face = axis * grid.stride + cell;
        float gain = canonical(0.5 * (lane_gain[face - AIR_STEP(grid, axis)] + lane_gain[face]));
        lane_velocity[face] =
            IS_OPEN(lane_weights, grid, axis, cell) ? canonical(lane_velocity[face] + gain) : 0.0;
    }
}
