#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_diffuse_params, AIR_DIFFUSE)

#include "air/grid.glsl"

float inflow(float face_weight, float neighbour, float own) {
    return face_weight > 0.0 ? neighbour - own : 0.0;
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + grid.pitch, below = cell - grid.pitch, above = cell + grid.pitch;
    float own = lane_before[cell];
    float across =
        inflow(WEIGHT(lane_weights, grid, AIR_LEFT, cell), lane_before[cell - 1], own) +
        inflow(WEIGHT(lane_weights, grid, AIR_LEFT, cell + 1), lane_before[cell + 1], own);
    float upright = inflow(WEIGHT(lane_weights, grid, AIR_BELOW, cell), lane_before[below], own) +
                    inflow(WEIGHT(lane_weights, grid, AIR_BELOW, above), lane_before[above], own);
    float value = (own + args.spread * (across + upright)) * args.keep;
    lane_after[cell] = canonical(IS_AIR(cell) ? value : 0.0);
}
