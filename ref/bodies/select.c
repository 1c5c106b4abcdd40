/* Chooses the pairs that the solver takes: those that have points, and whose bodies with mass are
 * all awake. A sleeper that only a body woken in this substep touches is woken in the next. */
#include "ref/bodies/algebra.h"
#include "systems/bodies/solver_layout.h"

#define HAS_AWAKE 1
#define HAS_SLEEPER 2

INLINE int state_of(const bodies_select_lanes *lane, int shape) {
    if ((lane->proxies[shape].flags & PROXY_MASSIVE) == 0)
        return 0;
    return lane->island[lane->proxies[shape].body] == BODIES_AWAKE ? HAS_AWAKE : HAS_SLEEPER;
}

REF_STAGE(bodies, select, 256) {
    for (int shape = work.begin; shape < work.end; shape++) {
        int due = 0;
        uint places = 0u;
        for (int slot = 0; slot < lane->memory_count[shape]; slot++) {
            const int at = slot * args->shapes + shape, other = lane->partners[at];
            if (other == BODIES_NONE || lane->pairs[at].points <= 0)
                continue;
            const int states = state_of(lane, shape) | state_of(lane, other);
            due |= states == HAS_AWAKE ? 1 << slot : 0;
            places += states == HAS_AWAKE ? 1u : 0u;
            /* The awake body may give this colour to another contact. */
            if (states == (HAS_AWAKE | HAS_SLEEPER))
                lane->pairs[at].colour = BODIES_NONE;
        }
        lane->chosen[shape] = due;
        lane->wanted[shape] = places;
    }
}
