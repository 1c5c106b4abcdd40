#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_SLEEP)

#include "bodies/motion.glsl"

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    if (lane_alarm[lane_label[body]] != 0 || lane_island[body] != BODIES_AWAKE ||
        !can_move(lane_traits[body].role))
        return;
    lane_island[body] = lane_label[body];
    STORE_SCREW(lane_motion, args.stride, body, ZERO6);
}
