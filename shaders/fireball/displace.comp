// Advects both sets of texture coordinates.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/turbulence_layout.h"

STAGE(fireball_turbulence_params, FIREBALL_DISPLACE)

#include "air/trace.glsl"

DEFINE_VALUE_AT(displacement_at, lane_displacement)

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    bool is_air = WEIGHT(lane_air_weights, grid, AIR_INVERSE_SUM, cell) > 0.0;
    vec3 shift = travel(CENTRE_VELOCITY(lane_air_velocity, grid, cell), args.cells_per_speed,
                        lane_air_room[cell]);
    stencil from = stencil_at(grid, vec3(place_of(grid, cell)) - shift);
    for (uint set = 0u; set < FIREBALL_SETS; set++) {
        bool living = FIREBALL_SET_AGE(substep, set, args.half_life) != 0u;
        for (int axis = 0; axis < AXES; axis++) {
            int first = (int(set) * AXES + axis) * grid.stride;
            float come = displacement_at(grid, first, from) + shift[axis];
            float held =
                clamped(come, -FIREBALL_FARTHEST_DISPLACEMENT, FIREBALL_FARTHEST_DISPLACEMENT);
            lane_displaced[first + cell] = is_air && living ? canonical(held) : 0.0;
        }
    }
}
