// Puts to sleep every island whose alarm is still down.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_SLEEP)

#include "bodies/algebra.glsl"

void main() {
    int index = this_element();
    if (index >= int(lane_awake_extent[0].count))
        return;
    int body = int(lane_awake_list[index].element);
    if (lane_alarm[lane_label[body]] != 0)
        return;
    lane_island[body] = lane_label[body];
    STORE_SCREW(lane_motion, args.stride, body, ZERO6);
}
