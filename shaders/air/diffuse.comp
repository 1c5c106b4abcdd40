#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_diffuse_params, AIR_DIFFUSE)

#include "air/grid.glsl"

float inflow(air_grid grid, int axis, int cell) {
    int step = AIR_STEP(grid, axis);
    float own = lane_before[cell];
    return (IS_OPEN(lane_weights, grid, axis, cell) ? lane_before[cell - step] - own : 0.0) +
           (IS_OPEN(lane_weights, grid, axis, cell + step) ? lane_before[cell + step] - own : 0.0);
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    float total = inflow(grid, 0, cell) + inflow(grid, 1, cell);
    if (DEEP)
        total = total + inflow(grid, 2, cell);
    float value = (lane_before[cell] + args.spread * total) * args.keep;
    lane_after[cell] = canonical(IS_AIR(cell) ? value : 0.0);
}
