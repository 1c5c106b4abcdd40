#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_grid, AIR_PROJECT)

#include "air/grid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + args.pitch;
    float own = lane_pressure[cell];
    vec2 gradient = vec2(
        WEIGHT(lane_weights, args, AIR_LEFT, cell) * (own - lane_pressure[cell - 1]),
        WEIGHT(lane_weights, args, AIR_BELOW, cell) * (own - lane_pressure[cell - args.pitch]));
    vec2 projected = LOAD2(lane_advected, args.stride, cell) - gradient;
    STORE2(lane_velocity, args.stride, cell, projected);
}
