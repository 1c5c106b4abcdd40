// Indirect dispatch sizes.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_MUSTER)
#include "blocks/grown.glsl"

void main() {
    if (this_element() != 0)
        return;
    uint count = substep % SWEEP_PERIOD == 0 ? lane_kept[0].count : lane_live[0].count;
    list_extent live = grown(count, lane_born[0].count);
    lane_live[0] = live;
    lane_born[0] = extent_of(live.count - count); // those that have room

    uint cells = args.width * args.height;
    bool presses = lane_fields[FIELD(MODEL_PRESSURE, FIELD_UNTIL)] != 0;
    bool rings = lane_fields[FIELD(MODEL_LATTICE, FIELD_UNTIL)] != 0;
    lane_pressure_cells[0] = extent_of(presses ? cells : 0);
    lane_lattice_cells[0] = extent_of(rings ? cells : 0);

    if (live.count != 0 || presses || rings || substep < args.last_due)
        lane_done[0] = 0;
    else if (lane_done[0] == 0)
        lane_done[0] = substep + 1;
}
