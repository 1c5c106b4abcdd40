#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_spiral_params, CRATER_TRACE)
#include "crater/reach.glsl"

void on_break(ivec3 at) {
}

void main() {
    uint ray;
    if (find_element(ray))
        lane_rays[args.reaches + ray] = reach_of(heading_of(ray));
}
