#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_flow_params, AIR_ADVECT)

#include "air/grid.glsl"

// One component at a point, kept within its faces, which end at `last`.
float interpolated(int plane_start, int pitch, vec2 point, vec2 last) {
    float x = clamped(point.x, 1.0, last.x), y = clamped(point.y, 1.0, last.y);
    int cell = plane_start + int(y) * pitch + int(x);
    float right = x - float(int(x));
    return lerp(lerp(lane_velocity[cell], lane_velocity[cell + 1], right),
                lerp(lane_velocity[cell + pitch], lane_velocity[cell + pitch + 1], right),
                y - float(int(y)));
}

float u(int cell) {
    return lane_velocity[cell];
}

float v(int cell) {
    return lane_velocity[args.grid.stride + cell];
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + grid.pitch, below = cell - grid.pitch, above = cell + grid.pitch;
    vec2 point = vec2(place_of(grid, cell));
    float columns = float(grid.columns), rows = float(grid.rows), room = lane_room[cell];

    vec2 at_left = vec2(u(cell), 0.25 * ((v(cell - 1) + v(cell)) + (v(above - 1) + v(above))));
    vec2 at_below = vec2(0.25 * ((u(below) + u(below + 1)) + (u(cell) + u(cell + 1))), v(cell));
    float across = interpolated(0, grid.pitch, upstream(point, at_left, args.cells_per_speed, room),
                                vec2(columns + 1.0, rows));
    float upward =
        interpolated(grid.stride, grid.pitch, upstream(point, at_below, args.cells_per_speed, room),
                     vec2(columns, rows + 1.0));
    upward = upward + args.buoyancy * (0.5 * (lane_temperature[below] + lane_temperature[cell]));

    across = WEIGHT(lane_weights, grid, AIR_LEFT, cell) > 0.0 ? lerp(across, args.wind_x, args.drag)
                                                              : 0.0;
    upward = WEIGHT(lane_weights, grid, AIR_BELOW, cell) > 0.0
                 ? lerp(upward, args.wind_y, args.drag)
                 : 0.0;
    bool wild = beyond(magnitude(across) + magnitude(upward), AIR_SPEED_LIMIT);
    vec2 moved = wild ? vec2(0.0) : vec2(across, upward);
    STORE2(lane_advected, grid.stride, cell, moved);
    if (wild)
        REPORT_FAULT(args.fault);
}
