/* Wakes the islands that have been touched, and marks the awake bodies for their list. */
#include "ref/bodies/motion.h"
#include "systems/bodies/solver_layout.h"

REF_STAGE(bodies, activate, 2048) {
    for (int body = work.begin; body < work.end; body++) {
        if (lane->island[body] != BODIES_AWAKE && lane->alarm[lane->island[body]] != 0) {
            lane->island[body] = BODIES_AWAKE;
            lane->calm[body] = 0;
        }
        lane->edited[body] = 0;
        lane->wanted[body] =
            lane->island[body] == BODIES_AWAKE && can_move(lane->traits[body].role) ? 1u : 0u;
    }
}
