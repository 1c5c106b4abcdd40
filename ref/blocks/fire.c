/* Detonation. Sets off each charge that is lit, or whose cell has just been destroyed. */
#include "ref/blocks/map.h"

/* Shares the energy out by the lattice's weights: from one cell alone it would be mostly ripples,
 * which viscosity soon eats. */
INLINE void load_lattice(const blocks_fire_lanes *lane, const blocks_params *args,
                         const blocks_charge *charge) {
    const int x = (int)LOW(charge->spot), y = (int)HIGH(charge->spot);
    uint rest = charge->energy;
    for (int link = 0; link < LINKS && is_empty(lane->health, args, x, y); link++) {
        const int to_x = x + link_x(link), to_y = y + link_y(link);
        if (!is_empty(lane->health, args, to_x, to_y) || is_pinched(lane->health, args, x, y, link))
            continue;
        const uint given = charge->energy / (link < SIDES ? 9 : 36);
        atomic_add(&lane->load[to_y * args->width + to_x], given);
        rest -= given;
    }
    atomic_add(&lane->load[cell_of(args, charge->spot)], rest);
}

INLINE void set_off(const blocks_fire_lanes *lane, const blocks_params *args, int slot,
                    uint substep) {
    const blocks_charge *charge = &lane->charges[slot];
    lane->events[slot] = (event_slot){substep + 1,
                                      0,
                                      -1,
                                      (float)LOW(charge->spot),
                                      (float)HIGH(charge->spot),
                                      0.0f,
                                      float_of_energy(charge->energy)};
    lane->tally[charge->model == MODEL_LATTICE ? ENTRY_LATTICE_ENERGY : ENTRY_ENERGY] +=
        charge->energy;
    if (charge->model == MODEL_RAYS) {
        /* Until the rays take their parts of it. */
        lane->tally[ENTRY_ROUNDING] += charge->energy;
        return;
    }
    atomic_max(&lane->fields[FIELD(charge->model, FIELD_HARDNESS)], charge->hardness);
    atomic_max(&lane->fields[FIELD(charge->model, FIELD_KEEP)], WHOLE - charge->fall);
    atomic_max(&lane->fields[FIELD(charge->model, FIELD_UNTIL)], substep + charge->substeps);
    if (charge->model == MODEL_PRESSURE)
        atomic_add(&lane->pressure[cell_of(args, charge->spot)], charge->energy);
    else
        load_lattice(lane, args, charge);
}

REF_STAGE(blocks, fire, 16384) {
    for (int slot = work.begin; slot < work.end; slot++) {
        const blocks_charge *charge = &lane->charges[slot];
        const bool explosive = charge->until == UNTIL_BROKEN;
        const bool intact = explosive && lane->health[cell_of(args, charge->spot)] != 0;
        const bool fires = !intact && lane->fuses[slot] == (explosive ? FUSE_ARMED : FUSE_LIT);
        lane->fuses[slot] = intact ? FUSE_ARMED : FUSE_IDLE;
        lane->spokes_wanted[slot] = fires ? charge->rays : 0;
        if (fires)
            set_off(lane, args, slot, work.substep);
    }
}
