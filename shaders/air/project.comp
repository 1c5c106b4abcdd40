// Pressure projection.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_grid, AIR_PROJECT)

#include "air/grid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + AIR_FIRST(args);
    for (int axis = 0; axis < (args.slab != 0 ? 3 : 2); axis++) {
        float gradient = WEIGHT(lane_weights, args, AIR_FACE(axis), cell) *
                         (lane_pressure[cell] - lane_pressure[cell - AIR_STEP(args, axis)]);
        int face = axis * args.stride + cell;
        lane_velocity[face] = canonical(lane_advected[face] - gradient);
    }
}
