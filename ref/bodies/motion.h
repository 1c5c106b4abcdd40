/* What the stages that move bodies share. */
#ifndef REF_BODIES_MOTION_H
#define REF_BODIES_MOTION_H

#include "ref/bodies/algebra.h"

INLINE bool can_move(int role) {
    return role == BODIES_KINEMATIC || role == BODIES_DYNAMIC;
}

/* Within the speed caps and the locks. */
INLINE screw restricted(const bodies_params *args, screw motion, int locks) {
    return (screw){capped3(motion.linear, args->max_speed),
                   capped3(unlocked(motion.angular, locks), args->max_spin)};
}

#endif
