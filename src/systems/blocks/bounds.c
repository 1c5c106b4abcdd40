/* Every bound that the blocks set on a device whose bits differ. Rays and pressure are all integer,
 * so only the lattice, and what it harms, is allowed anything. */
#include "systems/blocks/blocks.h"

#include <math.h>

/* One step: a few ULP of the neighbours, whose amplitudes reach the root of the energy. */
const lane_tolerance blocks_tolerances[] = {
    {"blocks.still", 4e-3, 1e-5},
    {"blocks.straight", 4e-3, 1e-5},
    {"blocks.diagonal", 4e-3, 1e-5},
    {0},
};

/* Free runs. A block that breaks a substep later changes all that follows a little. */
#define ENERGY_BOUND 0.01
#define DESTROYED_BOUND 0.05
enum { LEAST_DESTROYED_BOUND = 2, EVENT_SUBSTEPS = 2 };

static bool uses_lattice(const plan *state) {
    return blocks_entry(state, ENTRY_LATTICE_ENERGY) > 0;
}

event_bound blocks_event_bound(const void *setup, uint32_t kind) {
    (void)kind;
    const blocks_scene *blocks = setup;
    bool lattice = false;
    for (size_t i = 0; i < blocks->charge_count; i++)
        lattice |= blocks->charges[i].model == MODEL_LATTICE;
    return (event_bound){.seconds = lattice ? EVENT_SUBSTEPS * blocks->substep : 0};
}

void blocks_measure(const void *setup, const plan *state, measurement_sink *sink, void *context) {
    const blocks_outcome all = blocks_outcome_of(setup, state);
    const double energy = uses_lattice(state) ? ENERGY_BOUND * (double)all.energy : 0;
    const double cells = uses_lattice(state)
                             ? fmax(DESTROYED_BOUND * (double)all.destroyed, LEAST_DESTROYED_BOUND)
                             : 0;
    const measurement taken[] = {
        {"summary", "blasts", "damage", "", (double)all.damage, energy},
        {"summary", "blasts", "push to the right", "", (double)all.push[0], energy},
        {"summary", "blasts", "push down", "", (double)all.push[1], energy},
        {"summary", "blocks", "destroyed", "cells", (double)all.destroyed, cells},
    };
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        sink(context, &taken[i]);
}
