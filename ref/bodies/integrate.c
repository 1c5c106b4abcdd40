/* Velocity and position integration. A body either moves for a slice, or gains the next one's speed
 * and its warm start. That is all that its contacts did to it in the last slice, so it needs no
 * pass over them. */
#include "ref/bodies/motion.h"
#include "systems/bodies/solver_layout.h"

REF_STAGE(bodies, integrate, 256) {
    for (int index = work.begin; index < work.end; index++) {
        const int body = (int)lane->awake_list[index].element;
        const bodies_mover *mover = &lane->movers[body];
        const screw moving = {mover->velocity, mover->spin};
        if (args->pass == BODIES_MOVE) {
            const screw allowed = restricted(args, moving, mover->locks);
            lane->movers[body].shift = sum3(mover->shift, scaled3(allowed.linear, args->slice));
            lane->movers[body].turn = sum3(mover->turn, scaled3(allowed.angular, args->slice));
            continue;
        }
        const bodies_inertia *rest = &lane->inertias[body];
        const screw unhindered =
            restricted(args, sum6(moving, (screw){rest->gain, rest->spin_gain}), mover->locks);
        lane->movers[body].velocity =
            sum3(unhindered.linear, difference3(moving.linear, rest->free_velocity));
        lane->movers[body].spin =
            sum3(unhindered.angular, difference3(moving.angular, rest->free_spin));
        lane->inertias[body].free_velocity = unhindered.linear;
        lane->inertias[body].free_spin = unhindered.angular;
    }
}
