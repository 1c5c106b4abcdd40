/* Every bound that the blocks set on a device whose bits differ. Rays and pressure are all integer,
 * so only the lattice, and what it harms, is allowed anything. */
#include "systems/blocks/blocks.h"
#include "systems/common/lanes.h"

#include <math.h>
#include <string.h>

/* One step: a few ULP of the neighbours, whose amplitudes reach the root of the energy. */
const lane_tolerance blocks_tolerances[] = {
    {"blocks.still", 4e-3, 1e-5},
    {"blocks.straight", 4e-3, 1e-5},
    {"blocks.diagonal", 4e-3, 1e-5},
    {0},
};

/* Each bounce is rounded down to a whole energy, and a block takes up to 16 in a substep. */
enum { BOUNCES = 2 * LINKS };
#define BOUNCE_ERROR 1e-5 /* of the energy that a bounce brings */

/* Free runs. A block that breaks a substep later changes all that follows a little. */
#define ENERGY_BOUND 0.01
#define DESTROYED_BOUND 0.05
enum { LEAST_DESTROYED_BOUND = 2, EVENT_SUBSTEPS = 2 };

static bool uses_lattice(const plan *state) {
    return blocks_entry(state, ENTRY_LATTICE_ENERGY) > 0;
}

static bool is_lattice_entry(uint32_t entry) {
    return entry == ENTRY_LATTICE_DAMAGE || entry >= ENTRY_PUSH;
}

/* The sides' gains in this substep may differ by what the roundings can add up to. */
static bool is_close(double expected, double actual, double roundings) {
    return fabs(expected - actual) <= roundings + BOUNCE_ERROR * fabs(expected);
}

bool blocks_near_threshold(const void *setup, const step_outcome *step, const char *lane_name,
                           uint32_t element) {
    if (!uses_lattice(step->expected))
        return false;
    if (strcmp(lane_name, "blocks.ledger") == 0) {
        const uint32_t entry = element / 2;
        const int64_t before = blocks_entry(step->before, entry);
        return is_lattice_entry(entry) &&
               is_close((double)(blocks_entry(step->expected, entry) - before),
                        (double)(blocks_entry(step->actual, entry) - before),
                        BOUNCES * sqrt((double)blocks_cell_count(setup)));
    }
    const bool is_health = strcmp(lane_name, "blocks.health") == 0;
    if (!is_health && plan_find_lane(step->expected, lane_name)->type != LANE_FLOAT)
        return false;
    const double before = word_at(step->before, "blocks.health", element),
                 expected = word_at(step->expected, "blocks.health", element),
                 actual = word_at(step->actual, "blocks.health", element);
    /* A block that breaks turns the rest of its rounded load into air. */
    return is_health ? is_close(before - expected, before - actual, BOUNCES)
                     : before > 0 && fmin(expected, actual) == 0;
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
