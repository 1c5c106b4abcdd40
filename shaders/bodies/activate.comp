// Wakes the islands that have been touched, and marks the awake bodies for their list.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_ACTIVATE)

#include "bodies/motion.glsl"

void main() {
    int body = this_element();
    if (body >= int(lane_body_extent[0].count))
        return;
    if (lane_island[body] != BODIES_AWAKE && lane_alarm[lane_island[body]] != 0) {
        lane_island[body] = BODIES_AWAKE;
        lane_calm[body] = 0;
    }
    lane_edited[body] = 0;
    lane_wanted[body] =
        lane_island[body] == BODIES_AWAKE && can_move(lane_traits[body].role) ? 1u : 0u;
}
