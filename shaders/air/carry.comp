// Semi-Lagrangian advection.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_flow_params, AIR_CARRY)

#include "air/grid.glsl"

DEFINE_CORNERS_AROUND(lane_room)

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    vec3 velocity =
        vec3(AT_CENTRE(lane_velocity, grid, 0, cell), AT_CENTRE(lane_velocity, grid, 1, cell), 0.0);
    vec3 from =
        upstream(vec3(place_of(grid, cell)), velocity, args.cells_per_speed, lane_room[cell]);
    corners at = corners_around(grid, from.xy);
    lane_after[cell] = canonical(IS_AIR(cell) ? SAMPLED(lane_before, grid, at) : 0.0);
}
