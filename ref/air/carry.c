/* Moves a scalar with the air: each cell takes the value from upstream. */
#include "ref/air/grid.h"

INLINE void carry(const air_carry_lanes *lane, const air_flow_params *args, int x, int y) {
    const air_grid grid = args->grid;
    const int cell = y * grid.pitch + x;
    const float *u = lane->velocity, *v = lane->velocity + grid.stride;
    const vec2 velocity = {0.5f * (u[cell] + u[cell + 1]), 0.5f * (v[cell] + v[cell + grid.pitch])};
    const vec2 from =
        upstream((vec2){(float)x, (float)y}, velocity, args->cells_per_speed, lane->room[cell]);
    const float value = sampled(lane->before, grid, corners_around(lane->room, grid, from));
    lane->after[cell] = canonical(only_in_air(lane->weights, grid, cell, value));
}

REF_STAGE(air, carry, SAMPLING_GRAIN) {
    FOR_EACH_ROW (row, args->grid, part) {
        const int y = row.y, begin = row.begin, end = row.end;
        SIMD
        for (int x = begin; x < end; x++)
            carry(lane, args, x, y);
    }
}
