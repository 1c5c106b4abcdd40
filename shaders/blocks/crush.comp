// Pressure damage.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_CRUSH)
#include "blocks/parts.glsl"
#include "blocks/tally.glsl"

void main() {
    int cell = this_element();
    if (cell >= lane_pressure_cells[0].count)
        return;
    uint fall = WHOLE - lane_fields[FIELD(MODEL_PRESSURE, FIELD_KEEP)];
    bool ends = lane_fields[FIELD(MODEL_PRESSURE, FIELD_UNTIL)] == substep + 1;
    uint damage = min(lane_pressed[cell], lane_health[cell]);
    uint lost = fixed_part(lane_pressed[cell] - damage, fall);
    uint left = lane_pressed[cell] - damage - lost;
    lane_health[cell] -= damage;
    lane_pressure[cell] = ends ? 0 : left;
    add_to_tally(ENTRY_DAMAGE, damage);
    add_to_tally(ENTRY_AIR, lost);
    add_to_tally(ENTRY_CUTOFF, ends ? left : 0);
}
