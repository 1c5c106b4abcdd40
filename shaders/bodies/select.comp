#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_SELECT)

#include "bodies/algebra.glsl"

#define HAS_AWAKE 1
#define HAS_SLEEPER 2

int state_of(int shape) {
    if ((lane_proxies[shape].flags & PROXY_MASSIVE) == 0)
        return 0;
    return lane_island[lane_proxies[shape].body] == BODIES_AWAKE ? HAS_AWAKE : HAS_SLEEPER;
}

void main() {
    int shape = this_element();
    if (shape >= int(lane_shape_extent[0].count))
        return;
    int due = 0;
    uint places = 0u;
    for (int slot = 0; slot < lane_memory_count[shape]; slot++) {
        int at = slot * args.shapes + shape, other = lane_partners[at];
        if (other == BODIES_NONE || lane_pairs[at].points <= 0)
            continue;
        int states = state_of(shape) | state_of(other);
        due |= states == HAS_AWAKE ? 1 << slot : 0;
        places += states == HAS_AWAKE ? 1u : 0u;
        if (states == (HAS_AWAKE | HAS_SLEEPER))
            lane_pairs[at].colour = BODIES_NONE;
    }
    lane_chosen[shape] = due;
    lane_wanted[shape] = places;
}
