/* Moves the velocity along itself (Stam, "Stable Fluids", 1999), then adds buoyancy and drag. */
#include "ref/air/grid.h"
#include "ref/common/atomics.h"

/* One component at a point, kept within its faces, which end at `last`. */
INLINE float interpolated(const float *component, int pitch, vec2 point, vec2 last) {
    const float x = clamped(point.x, 1.0f, last.x), y = clamped(point.y, 1.0f, last.y);
    const int cell = (int)y * pitch + (int)x;
    const float right = x - (float)(int)x;
    return lerp(lerp(component[cell], component[cell + 1], right),
                lerp(component[cell + pitch], component[cell + pitch + 1], right),
                y - (float)(int)y);
}

INLINE int advect(const air_advect_lanes *lane, const air_flow_params *args, int x, int y) {
    const air_grid grid = args->grid;
    const int cell = y * grid.pitch + x, below = cell - grid.pitch, above = cell + grid.pitch;
    const float *u = lane->velocity, *v = lane->velocity + grid.stride;
    const vec2 point = {(float)x, (float)y};
    const float columns = (float)grid.columns, rows = (float)grid.rows, room = lane->room[cell];

    const vec2 at_left = {u[cell], 0.25f * ((v[cell - 1] + v[cell]) + (v[above - 1] + v[above]))};
    const vec2 at_below = {0.25f * ((u[below] + u[below + 1]) + (u[cell] + u[cell + 1])), v[cell]};
    float across =
        interpolated(u, grid.pitch, upstream(point, at_left, args->cells_per_speed, room),
                     (vec2){columns + 1.0f, rows});
    float upward =
        interpolated(v, grid.pitch, upstream(point, at_below, args->cells_per_speed, room),
                     (vec2){columns, rows + 1.0f});
    upward =
        upward + args->buoyancy * (0.5f * (lane->temperature[below] + lane->temperature[cell]));

    across = pick(weight(lane->weights, grid, AIR_LEFT, cell) > 0.0f,
                  lerp(across, args->wind_x, args->drag), 0.0f);
    upward = pick(weight(lane->weights, grid, AIR_BELOW, cell) > 0.0f,
                  lerp(upward, args->wind_y, args->drag), 0.0f);
    const int wild = beyond(magnitude(across) + magnitude(upward), AIR_SPEED_LIMIT);
    store2(lane->advected, grid.stride, cell,
           (vec2){pick(wild, 0.0f, across), pick(wild, 0.0f, upward)});
    return wild;
}

REF_STAGE(air, advect, SAMPLING_GRAIN) {
    int wild = 0;
    FOR_EACH_ROW (row, args->grid, part) {
        const int y = row.y, begin = row.begin, end = row.end;
        SIMD_OR(wild)
        for (int x = begin; x < end; x++)
            wild |= advect(lane, args, x, y);
    }
    if (wild)
        report_fault(lane->faults, args->fault, part.substep);
}
