#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_blast, BODIES_ARM)

void main() {
    if (this_element() > 0)
        return;
    lane_refusal[0] = lane_events[args.last_event].time > substep ? BODIES_TOO_MANY : 0u;
}
