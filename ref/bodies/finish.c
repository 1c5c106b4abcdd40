/* Stores each awake body's new state, and counts how long it has been calm. */
#include "ref/bodies/flags.h"
#include "ref/bodies/motion.h"
#include "systems/bodies/solver_layout.h"

/* A body that is only being pushed out of an overlap has no velocity, but is not calm. One without
 * mass goes where it is told, however slowly. */
INLINE bool is_calm(const bodies_params *args, const bodies_mover *mover, screw moving) {
    if (mover->inverse_mass <= 0.0f)
        return dot6(moving, moving) < SMALLEST_ROOTED;
    const float speed = root(square3(moving.linear)) + root(square3(moving.angular)) * mover->reach;
    const float moved = root(square3(mover->shift)) + root(square3(mover->turn)) * mover->reach;
    return greater(speed * args->step, moved) < BODIES_CALM * args->step;
}

REF_STAGE(bodies, finish, 256) {
    for (int index = work.begin; index < work.end; index++) {
        const int body = (int)lane->awake_list[index].element;
        const bodies_mover *mover = &lane->movers[body];
        const frame after = pose_on((path){load_frame(lane->pose, args->stride, body),
                                           lane->traits[body].centre, mover->shift, mover->turn},
                                    1.0f);
        const screw placed = {within3(after.position, all3(BODIES_EDGE)), after.rotation.axis};
        store_screw(lane->pose, args->stride, body, placed);
        lane->pose[(BODIES_POSE_PLANES - 1) * args->stride + body] = canonical(after.rotation.w);
        const screw moving = restricted(args, (screw){mover->velocity, mover->spin}, mover->locks);
        store_screw(lane->motion, args->stride, body, moving);
        store_screw(lane->force, args->stride, body, ZERO6);
        lane->calm[body] = is_calm(args, mover, moving) ? lane->calm[body] + 1 : 0;
        if (index == 0)
            raise_bits(&lane->activity[BODIES_BUSY], 1);
    }
}
