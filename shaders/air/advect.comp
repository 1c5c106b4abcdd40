#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_flow_params, AIR_ADVECT)

#include "air/trace.glsl"

DEFINE_INTERPOLATED(lane_velocity)
DEFINE_FACE_VELOCITY(lane_velocity)

float arriving(air_grid grid, int axis, int cell, vec3 point) {
    vec3 velocity = face_velocity(grid, axis, cell);
    return interpolated(grid, axis,
                        upstream(point, velocity, args.cells_per_speed, lane_room[cell]));
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    vec3 point = vec3(place_of(grid, cell)), moved = vec3(0.0);
    float lift =
        args.buoyancy * (0.5 * (lane_temperature[cell - grid.pitch] + lane_temperature[cell]));

    if (IS_OPEN(lane_weights, grid, 0, cell))
        moved.x = lerp(arriving(grid, 0, cell, point), args.wind_x, args.drag);
    if (IS_OPEN(lane_weights, grid, 1, cell))
        moved.y = lerp(arriving(grid, 1, cell, point) + lift, args.wind_y, args.drag);
    if (DEEP && IS_OPEN(lane_weights, grid, 2, cell))
        moved.z = lerp(arriving(grid, 2, cell, point), 0.0, args.drag);
    if (beyond(magnitude(moved.x) + magnitude(moved.y) + magnitude(moved.z), AIR_SPEED_LIMIT)) {
        moved = vec3(0.0);
        REPORT_FAULT(args.fault);
    }
    STORE3(lane_advected, grid.stride, cell, moved);
}
