#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_relax_params, AIR_RELAX)

#include "air/residual.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    ivec3 at = place_of(grid, cell);
    if (((at.x + at.y + at.z) & 1) != args.colour || !IS_AIR(cell))
        return;
    lane_pressure[cell] =
        canonical(lane_pressure[cell] +
                  WEIGHT(lane_weights, grid, AIR_INVERSE_SUM, cell) * residual(grid, cell));
}
