/* Says whether the ground has changed since the last substep. If so, the world is not at rest. */
#include "ref/bodies/algebra.h"
#include "systems/bodies/ground_layout.h"

REF_STAGE(bodies, notice, 1) {
    (void)work;
    const bool shaken = lane->ground_seen[0] != lane->ground_version[0];
    lane->ground_seen[0] = lane->ground_version[0];
    lane->shaken[0] = shaken ? 1 : 0;
    if (shaken)
        lane->activity[BODIES_BUSY] = 1;
}
