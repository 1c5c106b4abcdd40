/* Moves a scalar with the air: each cell takes the value from upstream. */
#include "ref/air/grid.h"

INLINE float is_air(const float *room, int cell) {
    return pick(room[cell] > 0.0f, 1.0f, 0.0f);
}

/* The bilinear weight of those of four cells that are not solid. */
INLINE float air_share(const float *room, int cell, int pitch, float right, float up) {
    return lerp(lerp(is_air(room, cell), is_air(room, cell + 1), right),
                lerp(is_air(room, cell + pitch), is_air(room, cell + pitch + 1), right), up);
}

/* A solid holds 0, so dividing by the air's share leaves it out of the mean. */
INLINE float sampled_deep(const air_carry_lanes *lane, air_grid grid, vec3 point) {
    const float last = 1.0f - AIR_STANDOFF;
    const float x = clamped(point.x, AIR_STANDOFF, (float)grid.columns + last);
    const float y = clamped(point.y, AIR_STANDOFF, (float)grid.rows + last);
    const float z = clamped(point.z, AIR_STANDOFF, (float)grid.layers + last);
    const int rear = cell_at(grid, (int)x, (int)y, (int)z), front = rear + grid.slab;
    const float right = x - (float)(int)x, up = y - (float)(int)y, forward = z - (float)(int)z;
    const float sum = lerp(bilinear(lane->before, rear, grid.pitch, right, up),
                           bilinear(lane->before, front, grid.pitch, right, up), forward);
    const float total = lerp(air_share(lane->room, rear, grid.pitch, right, up),
                             air_share(lane->room, front, grid.pitch, right, up), forward);
    return sum * reciprocal(greater(total, AIR_LEAST_WEIGHT));
}

INLINE void carry(const air_carry_lanes *lane, const air_flow_params *args, int x, int y, int z,
                  bool deep) {
    const air_grid grid = args->grid;
    const int cell = cell_at(grid, x, y, z);
    const float *u = lane->velocity, *v = u + grid.stride, *w = v + grid.stride;
    const vec3 velocity = {0.5f * (u[cell] + u[cell + 1]), 0.5f * (v[cell] + v[cell + grid.pitch]),
                           deep ? 0.5f * (w[cell] + w[cell + grid.slab]) : 0.0f};
    const vec3 from =
        upstream((vec3){(float)x, (float)y, (float)z}, velocity, args->cells_per_speed,
                 deep ? lane->room[cell] - AIR_STANDOFF : lane->room[cell]);
    const float value = deep ? sampled_deep(lane, grid, from)
                             : sampled(lane->before, grid,
                                       corners_around(lane->room, grid, (vec2){from.x, from.y}));
    lane->after[cell] = canonical(only_in_air(lane->weights, grid, cell, value));
}

GRID_STAGE(air, carry, SAMPLING_GRAIN) {
    FOR_EACH_ROW (row, args->grid, part) {
        const int y = row.y, z = row.z, begin = row.begin, end = row.end;
        SIMD
        for (int x = begin; x < end; x++)
            carry(lane, args, x, y, z, deep);
    }
}
