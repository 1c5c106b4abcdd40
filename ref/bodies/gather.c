/* Velocity and position integration. Takes in a pass's kicks. Then a body either gains a slice's
 * worth of speed, or moves for one. */
#include "ref/bodies/kicks.h"

REF_STAGE(bodies, gather, 4096) {
    for (int body = work.begin; body < work.end; body++) {
        if (lane->island[body] != BODIES_AWAKE)
            continue;
        const bodies_mover *mover = &lane->movers[body];
        screw motion = kicked(lane->kicks, mover, body);
        for (int sum = 0; sum < BODIES_SCREW_PLANES; sum++)
            lane->kicks[body * BODIES_SCREW_PLANES + sum] = 0;
        if (args->pass == BODIES_ACCELERATE)
            motion = sum6(motion, (screw){mover->gain, mover->spin_gain});
        motion = restricted(args, motion, mover->locks);
        lane->movers[body].velocity = motion.linear;
        lane->movers[body].spin = motion.angular;
        if (args->pass == BODIES_MOVE) {
            lane->movers[body].shift = sum3(mover->shift, scaled3(motion.linear, args->slice));
            lane->movers[body].turn = sum3(mover->turn, scaled3(motion.angular, args->slice));
        }
    }
}
