// Union-find, path compression.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_FLATTEN)

#define LONGEST_CLIMB 64

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    int top = body;
    for (int climb = 0; climb < LONGEST_CLIMB && int(lane_parent[top]) != top; climb++)
        top = int(lane_parent[top]);
    lane_label[body] = top;
    if (args.pass == BODIES_LAST_ROUND && lane_calm[body] < args.patience)
        atomicOr(lane_alarm[top], 1);
}
