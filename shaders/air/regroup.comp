// Restriction for cut cells.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_solve_params, AIR_REGROUP)

#include "air/residual.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    air_aggregate home = lane_homes[this_element()];
    float sum = 0.0;
    for (int i = home.first; i < home.end; i++)
        sum = sum + residual(args.grid, lane_members[i]);
    float demand = canonical(sum);
    lane_coarse_demand[home.cell] = demand;
    lane_coarse_guess[home.cell] =
        canonical(args.relaxation *
                  WEIGHT(lane_coarse_weights, args.coarse, AIR_INVERSE_SUM, home.cell) * demand);
}
