// Wake query.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_change, BODIES_DISTURB)

#include "bodies/algebra.glsl"

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    vec3 source = LOAD_VECTOR(lane_pose, args.stride, args.body);
    float range = args.reach + lane_reach[body] + BODIES_MARGIN;
    vec3 offset = LOAD_VECTOR(lane_pose, args.stride, body) - source;
    bool near = args.reach >= 0.0 && square3(offset) <= range * range;
    if (lane_island[body] != BODIES_AWAKE && (near || body == args.body))
        atomicOr(lane_alarm[lane_island[body]], 1);
}
