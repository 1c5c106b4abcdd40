// A wind that a command has changed.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/play_layout.h"

STAGE(air_grid, LAB_BLOW)

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + args.pitch;
    for (int axis = 0; axis < 2; axis++) {
        int face = axis * args.stride + cell;
        float gain =
            lane_air_weights[AIR_FACE(axis) * args.stride + cell] > 0.0 ? lane_wind[axis] : 0.0;
        lane_air_velocity[face] = canonical(lane_air_velocity[face] + gain);
    }
}
