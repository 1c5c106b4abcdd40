/* Semi-Lagrangian advection. Moves a scalar with the air in 2D: each cell takes the value from
 * upstream. */
#include "ref/air/grid.h"

INLINE void carry(const air_carry_lanes *lane, const air_flow_params *args, int x, int y) {
    const air_grid grid = args->grid;
    const int cell = y * grid.pitch + x;
    const vec3 from =
        upstream((vec3){(float)x, (float)y, 0.0f}, at_centre(lane->velocity, grid, cell, false),
                 args->cells_per_speed, lane->room[cell]);
    const float value =
        sampled(lane->before, grid, corners_around(lane->room, grid, (vec2){from.x, from.y}));
    lane->after[cell] = canonical(only_in_air(lane->weights, grid, cell, value));
}

REF_STAGE(air, carry, SAMPLING_GRAIN) {
    FOR_EACH_ROW (row, args->grid, work) {
        const int y = row.y, begin = row.begin, end = row.end;
        SIMD
        for (int x = begin; x < end; x++)
            carry(lane, args, x, y);
    }
}
