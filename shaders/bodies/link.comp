// Union-find, union.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_LINK)

#include "bodies/algebra.glsl"

void main() {
    int index = this_element();
    if (index >= int(lane_contact_extent[0].count))
        return;
    int a = lane_contacts[index].body_a, b = lane_contacts[index].body_b;
    if (a == BODIES_NONE || b == BODIES_NONE || lane_label[a] == lane_label[b])
        return;
    bool rises = lane_label[a] < lane_label[b];
    int lower = rises ? a : b, top = lane_label[rises ? b : a];
    atomicMax(lane_parent[lower], uint(top));
    atomicMax(lane_parent[lane_label[lower]], uint(top));
}
