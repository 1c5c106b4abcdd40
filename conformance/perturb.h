/* Changes to a world on `ref` that no sound device could be told from. */
#ifndef CONFORMANCE_PERTURB_H
#define CONFORMANCE_PERTURB_H

#include "engine/world.h"

/* How float lanes are nudged in one rerun. */
typedef struct {
    uint32_t seed;   /* moves on with each lane that is nudged */
    int least, most; /* ULP, away from zero */
} nudge;

/* The tolerance that a scene's system states for a lane, or NO_TOLERANCE. */
lane_tolerance tolerance_of(const scene *source, const lane *compared);

/* The float lanes whose values a device's rounding can reach: those with a tolerance, and
 * the transient ones. */
lane_set inexact_lanes(const world *source);

/* Nudges the host's copy of lanes. 0, 1 and -1 stay, as stages use them as flags. */
void nudge_lanes(const plan *target, lane_set chosen, nudge *how);

/* Fills the transient lanes with garbage that depends only on the seed. */
void spoil_transients(world *target, uint32_t seed);

#endif
