#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_no_arguments, BODIES_WAKE)

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    if (lane_island[body] == BODIES_AWAKE || lane_alarm[lane_island[body]] == 0)
        return;
    lane_island[body] = BODIES_AWAKE;
    lane_calm[body] = 0;
}
