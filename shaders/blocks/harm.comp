// Ray damage.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_HARM)
#include "blocks/tally.glsl"

void main() {
    int stop = this_element();
    if (stop >= lane_stopped[0].count)
        return;
    uint cell = lane_strikes[lane_stops[stop].element].cell;
    if (cell >= RAY_FADED)
        return;
    uint damage = min(lane_blows[BLOW_SUM(cell)], lane_health[cell]);
    lane_health[cell] -= damage;
    lane_blows[BLOW_SUM(cell)] = lane_blows[BLOW_LAST(cell)] = 0;
    add_to_tally(ENTRY_DAMAGE, damage);
    add_to_tally(ENTRY_ROUNDING, 0u - damage);
}
