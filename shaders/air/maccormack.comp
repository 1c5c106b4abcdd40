// MacCormack corrector for the velocity.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/maccormack_layout.h"

STAGE(air_flow_params, AIR_MACCORMACK)

#include "air/trace.glsl"

DEFINE_FACE_VELOCITY(lane_velocity)
DEFINE_INTERPOLATED(lane_predicted)
DEFINE_LIMITED(limited, lane_predicted)

float corrected(air_grid grid, int axis, int cell, vec3 point) {
    int face = axis * grid.stride + cell;
    float room = lane_room[cell];
    vec3 shift = travel(face_velocity(grid, axis, cell), args.cells_per_speed, room);
    vec3 ahead = point + shift;
    float loss = lane_velocity[face] - interpolated(grid, axis, ahead);
    return limited(lane_predicted[face] + correction_share(grid, ahead, shift, room) * loss, grid,
                   face);
}

void correct_face(air_grid grid, int axis, int cell, vec3 point, float lift, float wind) {
    float speed = 0.0;
    if (IS_OPEN(lane_weights, grid, axis, cell))
        speed = lerp(corrected(grid, axis, cell, point) + lift, wind, args.drag);
    lane_advected[axis * grid.stride + cell] = canonical(speed);
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    vec3 point = vec3(place_of(grid, cell));
    float lift =
        args.buoyancy * (0.5 * (lane_temperature[cell - grid.pitch] + lane_temperature[cell]));
    correct_face(grid, 0, cell, point, 0.0, args.wind_x);
    correct_face(grid, 1, cell, point, lift, args.wind_y);
    if (DEEP)
        correct_face(grid, 2, cell, point, 0.0, 0.0);
}
