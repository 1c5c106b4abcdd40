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
    int cell = this_element() + grid.pitch, lower_face = grid.stride + cell;
    vec2 velocity =
        vec2(0.5 * (lane_velocity[cell] + lane_velocity[cell + 1]),
             0.5 * (lane_velocity[lower_face] + lane_velocity[lower_face + grid.pitch]));
    vec2 from =
        upstream(vec2(place_of(grid, cell)), velocity, args.cells_per_speed, lane_room[cell]);
    corners at = corners_around(grid, from);
    lane_after[cell] = canonical(IS_AIR(cell) ? SAMPLED(lane_before, grid, at) : 0.0);
}
