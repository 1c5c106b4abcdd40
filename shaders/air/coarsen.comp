// Restriction.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_solve_params, AIR_COARSEN)

#include "air/residual.glsl"

// The residual of a cell and of the one above it.
float column_residual(air_grid grid, int cell) {
    int above = cell + grid.pitch;
    return (IS_AIR(cell) ? residual(grid, cell) : 0.0) +
           (IS_AIR(above) ? residual(grid, above) : 0.0);
}

// In 3D, with those of the two in front of them.
float stack_residual(air_grid grid, int cell) {
    float rear = column_residual(grid, cell);
    return DEEP ? rear + column_residual(grid, cell + grid.slab) : rear;
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid fine = args.grid, coarse = args.coarse;
    int cell = this_element() + AIR_FIRST(coarse);
    ivec3 at = place_of(coarse, cell);
    bool inside = at.x >= 1 && at.x <= coarse.columns && at.y >= 1 && at.y <= coarse.rows &&
                  (!DEEP || at.z <= coarse.layers);
    int first = cell_at(fine, 2 * at - 1);
    float demand = 0.0;
    if (inside)
        demand = canonical(stack_residual(fine, first) + stack_residual(fine, first + 1));
    lane_coarse_demand[cell] = demand;
    lane_coarse_guess[cell] = canonical(
        args.relaxation * WEIGHT(lane_coarse_weights, coarse, AIR_INVERSE_SUM, cell) * demand);
}
