// Union-find, path compression.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_FLATTEN)

#include "bodies/algebra.glsl"

#define LONGEST_CLIMB 64

void main() {
    int index = this_element();
    if (index >= int(lane_awake_extent[0].count))
        return;
    int body = int(lane_awake_list[index].element);
    int top = body;
    for (int climb = 0; climb < LONGEST_CLIMB && int(lane_parent[top]) != top; climb++)
        top = int(lane_parent[top]);
    lane_label[body] = top;
    if (args.pass == BODIES_LAST_ROUND && lane_calm[body] < args.patience)
        atomicOr(lane_alarm[top], 1);
}
