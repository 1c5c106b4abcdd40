#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_TRACE)

void main() {
    uint stop = this_element(), first = lane_ledger[2 * ENTRY_LEGS] % args.trace;
    if (stop >= min(lane_stopped[0].count, args.trace))
        return;
    uint index = lane_stops[stop].element;
    blocks_ray ray = lane_rays[index];
    lane_legs[(first + stop) % args.trace] =
        blocks_leg(ray.spot, ray.from, ray.heading, ray.error, lane_strikes[index].cell);
}
