#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_blast, BODIES_COMMIT)

#include "bodies/algebra.glsl"

void announce(uint now) {
    int slot = args.first_event;
    while (lane_events[slot].time == now)
        slot++;
    lane_events[slot] = event_slot(now, BODIES_BLAST_EVENT, BODIES_NONE, args.x, args.y, args.z,
                                   magnitude(args.strength));
}

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    if (lane_refusal[0] != 0u)
        return;
    if (body == 0)
        announce(substep + 1u);
    if (lane_struck[body] == 0)
        return;
    for (int plane = 0; plane < BODIES_SCREW_PLANES; plane++)
        lane_motion[plane * args.stride + body] = lane_proposal[plane * args.stride + body];
    lane_calm[body] = 0;
    atomicOr(lane_activity[BODIES_BUSY], 1);
    if (lane_island[body] != BODIES_AWAKE)
        atomicOr(lane_alarm[lane_island[body]], 1);
}
