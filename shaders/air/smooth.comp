// Multigrid smoother.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_solve_params, AIR_SMOOTH)

#include "air/residual.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + AIR_FIRST(args.grid);
    float gain = args.relaxation * WEIGHT(lane_weights, args.grid, AIR_INVERSE_SUM, cell);
    float lacking = residual(args.grid, cell);
    lane_smoothed[cell] = canonical(lane_pressure[cell] + gain * lacking);
}
