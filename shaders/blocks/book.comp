// Energy accounting.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_BOOK)
#include "blocks/grown.glsl"

void main() {
    if (this_element() != 0)
        return;
    lane_live[0] = grown(lane_live[0].count, lane_born[0].count);
    for (uint entry = 0; entry < ENTRY_COUNT; entry++) {
        lane_ledger[2 * entry] += lane_tally[entry];
        lane_ledger[2 * entry + 1] += uint(lane_ledger[2 * entry] < lane_tally[entry]);
        lane_tally[entry] = 0;
    }
    for (uint model = MODEL_PRESSURE; model <= MODEL_LATTICE; model++)
        if (lane_fields[FIELD(model, FIELD_UNTIL)] == substep + 1)
            for (uint word = 0; word < FIELD_WORDS; word++)
                lane_fields[FIELD(model, word)] = 0;
}
