// Lattice damage and sources.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_JOLT)
#include "blocks/lattice.glsl"
#include "blocks/parts.glsl"
#include "blocks/tally.glsl"

void add_density(int cell, float kept, float density) {
    lane_still[cell] = canonical(kept * lane_still[cell] + WEIGHT_STILL * density);
    for (int link = 0; link < LINKS; link++)
        set_population(link, cell,
                       canonical(kept * population(link, cell) + weight_of(link) * density));
}

void main() {
    int cell = this_element();
    if (cell >= lane_lattice_cells[0].count)
        return;
    uint load = lane_load[cell], damage = min(load, lane_health[cell]);
    lane_health[cell] -= damage;
    lane_load[cell] = 0;
    add_to_tally(ENTRY_LATTICE_DAMAGE, damage);
    if (lane_fields[FIELD(MODEL_LATTICE, FIELD_UNTIL)] == substep + 1)
        add_density(cell, 0.0, 0.0);
    else if (load > damage)
        add_density(cell, 1.0, root(float_of_energy(load - damage)));
}
