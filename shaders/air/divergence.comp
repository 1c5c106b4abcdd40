#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_solve_params, AIR_DIVERGENCE)

#include "air/grid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid), lower_face = grid.stride + cell;
    float outflow = (lane_advected[cell + 1] - lane_advected[cell]) +
                    (lane_advected[lower_face + grid.pitch] - lane_advected[lower_face]);
    if (DEEP) {
        int rear_face = grid.stride + lower_face;
        outflow = outflow + (lane_advected[rear_face + grid.slab] - lane_advected[rear_face]);
    }
    float demand = canonical(IS_AIR(cell) ? lane_source[cell] - outflow : 0.0);
    lane_demand[cell] = demand;
    lane_guess[cell] =
        canonical(args.relaxation * WEIGHT(lane_weights, grid, AIR_INVERSE_SUM, cell) * demand);
}
