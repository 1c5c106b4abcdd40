// Union-find, union.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_LINK)

void main() {
    int shape = this_element();
    if (shape >= element_count)
        return;
    for (int slot = 0; slot < lane_contact_count[shape]; slot++) {
        int at = slot * args.shapes + shape;
        int a = lane_contacts[at].body_a, b = lane_contacts[at].body_b;
        if (lesser(lane_contacts[at].share_a, lane_contacts[at].share_b) <= 0.0)
            continue;
        bool rises = lane_label[a] < lane_label[b];
        int lower = rises ? a : b, top = lane_label[rises ? b : a];
        atomicMax(lane_parent[lower], uint(top));
        atomicMax(lane_parent[lane_label[lower]], uint(top));
    }
}
