// The twin of ref/bodies/motion.h.
#include "bodies/algebra.glsl"

bool can_move(int role) {
    return role == BODIES_KINEMATIC || role == BODIES_DYNAMIC;
}

screw restricted(screw motion, int locks) {
    return screw(capped3(motion.linear, args.max_speed),
                 capped3(unlocked(motion.angular, locks), args.max_spin));
}
