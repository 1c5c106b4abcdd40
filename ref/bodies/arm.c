/* Before a blast: forgets the last refusal, and refuses this one if its event has no slot. */
#include "ref/bodies/algebra.h"

REF_STAGE(bodies, arm, 1) {
    lane->refusal[0] = lane->events[args->last_event].time > work.substep ? BODIES_TOO_MANY : 0u;
}
