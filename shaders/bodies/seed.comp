// Union-find for islands.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_SEED)

#include "bodies/algebra.glsl"

void main() {
    int index = this_element();
    if (index >= int(lane_awake_extent[0].count))
        return;
    int body = int(lane_awake_list[index].element);
    lane_label[body] = body;
    lane_parent[body] = uint(body);
    lane_alarm[body] = 0;
}
