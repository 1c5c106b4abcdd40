// Detonation.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_FIRE)
#include "blocks/map.glsl"
#include "blocks/parts.glsl"
#include "blocks/tally.glsl"

// Shares the energy out by the lattice's weights: from one cell alone it would be mostly ripples,
// which viscosity soon eats.
void load_lattice(blocks_charge charge) {
    int x = int(LOW(charge.spot)), y = int(HIGH(charge.spot));
    uint rest = charge.energy;
    for (int link = 0; link < LINKS && is_empty(x, y); link++) {
        int to_x = x + link_x[link], to_y = y + link_y[link];
        if (!is_empty(to_x, to_y) || is_pinched(x, y, link))
            continue;
        uint given = charge.energy / (link < SIDES ? 9 : 36);
        atomicAdd(lane_load[to_y * args.width + to_x], given);
        rest -= given;
    }
    atomicAdd(lane_load[cell_of(charge.spot)], rest);
}

void set_off(int slot, blocks_charge charge) {
    lane_events[slot] =
        event_slot(substep + 1, 0u, -1, float(int(LOW(charge.spot))), float(int(HIGH(charge.spot))),
                   0.0, float_of_energy(charge.energy));
    add_to_tally(charge.model == MODEL_LATTICE ? ENTRY_LATTICE_ENERGY : ENTRY_ENERGY,
                 charge.energy);
    if (charge.model == MODEL_RAYS) {
        // Until the rays take their parts of it.
        add_to_tally(ENTRY_ROUNDING, charge.energy);
        return;
    }
    atomicMax(lane_fields[FIELD(charge.model, FIELD_HARDNESS)], charge.hardness);
    atomicMax(lane_fields[FIELD(charge.model, FIELD_KEEP)], WHOLE - charge.fall);
    atomicMax(lane_fields[FIELD(charge.model, FIELD_UNTIL)], substep + charge.substeps);
    if (charge.model == MODEL_PRESSURE)
        atomicAdd(lane_pressure[cell_of(charge.spot)], charge.energy);
    else
        load_lattice(charge);
}

void main() {
    int slot = this_element();
    if (slot >= element_count)
        return;
    blocks_charge charge = lane_charges[slot];
    bool explosive = charge.until == UNTIL_BROKEN;
    bool intact = explosive && lane_health[cell_of(charge.spot)] != 0;
    bool fires = !intact && lane_fuses[slot] == (explosive ? FUSE_ARMED : FUSE_LIT);
    lane_fuses[slot] = intact ? FUSE_ARMED : FUSE_IDLE;
    lane_spokes_wanted[slot] = fires ? charge.rays : 0;
    if (fires)
        set_off(slot, charge);
}
