// Prolongation.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_solve_params, AIR_CORRECT)

#include "air/grid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + AIR_FIRST(args.grid);
    int parent = cell_at(args.coarse, (place_of(args.grid, cell) + 1) >> 1);
    lane_pressure[cell] =
        canonical(IS_AIR(cell) ? lane_pressure[cell] + lane_coarse_pressure[parent] : 0.0);
}
