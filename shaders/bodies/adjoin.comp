// Broad phase, for the ground.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/ground_layout.h"

STAGE(bodies_params, BODIES_ADJOIN)

#include "bodies/pairing.glsl"

void main() {
    int shape = this_element();
    if (shape >= int(lane_search_extent[0].count) ||
        (lane_tilings[shape].fresh == 0 && (lane_proxies[shape].flags & PROXY_MOVED) == 0))
        return;
    int first = BODIES_TILE(args.shapes, shape, 0);
    uint held = 0u;
    for (int slot = 0; slot < lane_memory_count[shape]; slot++) {
        int other = lane_partners[slot * args.shapes + shape];
        held |= other >= first ? 1u << (other - first) : 0u;
    }
    int count = lane_found_count[shape], last = min(count, args.slots);
    for (int tile = 0; tile < BODIES_TILES; tile++) {
        if ((held >> tile & 1u) != 0u || !may_collide(shape, first + tile))
            continue;
        int place = count < args.slots ? count : --last;
        if (place >= 0)
            lane_found[place * args.shapes + shape] = first + tile;
        count++;
    }
    lane_found_count[shape] = count;
}
