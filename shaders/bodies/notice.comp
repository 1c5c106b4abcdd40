// Says whether the ground has changed since the last substep.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/ground_layout.h"

STAGE(bodies_params, BODIES_NOTICE)

void main() {
    if (this_element() != 0)
        return;
    bool shaken = lane_ground_seen[0] != lane_ground_version[0];
    lane_ground_seen[0] = lane_ground_version[0];
    lane_shaken[0] = shaken ? 1 : 0;
    if (shaken)
        lane_activity[BODIES_BUSY] = 1;
}
