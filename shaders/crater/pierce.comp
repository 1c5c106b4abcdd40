#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_spiral_params, CRATER_PIERCE)
#include "crater/reach.glsl"

void on_break(ivec3 at) {
    MARK(lane_marked, at);
}

void main() {
    uint ray;
    if (find_element(ray))
        reach_of(heading_of(ray));
}
