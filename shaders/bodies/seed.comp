// Union-find for islands.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_SEED)

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    lane_label[body] = body;
    lane_parent[body] = uint(body);
    lane_alarm[body] = 0;
}
