#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_announce_params, LAB_ANNOUNCE)

void main() {
    if (this_element() < element_count)
        lane_events[args.slot] = args.event;
}
