#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/layout.h"

STAGE(fireball_announce_params, FIREBALL_ANNOUNCE)

#include "air/grid.glsl"

void main() {
    int berth = this_element();
    if (berth >= element_count || lane_caught[berth] != FAULT_MARK(substep))
        return;
    fireball_slot ball = lane_berths[berth];
    vec3 cells = LOAD3(lane_position, args.stride, ball.first);
    vec3 at = (cells - vec3(1.0, 1.0, DEEP ? 1.0 : 0.0)) * args.cell;
    lane_events[berth] = event_slot(substep + 1, FIREBALL_BLAST_EVENT, ball.number, canonical(at.x),
                                    canonical(at.y), canonical(at.z), ball.kilograms);
}
