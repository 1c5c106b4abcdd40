// An edit to an object.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/play_layout.h"

STAGE(lab_shove_params, LAB_SHOVE)

void main() {
    if (this_element() >= element_count)
        return;
    int particle = args.first + this_element();
    vec2 moved = LOAD2(lane_position, args.stride, particle) + vec2(args.offset_x, args.offset_y);
    vec2 position = vec2(clamped(moved.x, LAB_SKIN, args.columns - LAB_SKIN),
                         clamped(moved.y, LAB_SKIN, args.rows - LAB_SKIN));
    vec2 velocity =
        LOAD2(lane_velocity, args.stride, particle) * args.kept + vec2(args.push_x, args.push_y);
    vec2 kick = LOAD2(lane_kick, args.stride, particle) * args.kept;
    STORE2(lane_position, args.stride, particle, position);
    STORE2(lane_velocity, args.stride, particle, velocity);
    STORE2(lane_kick, args.stride, particle, kick);
}
