/* Turns each body's state into what the substep's other stages work on. */
#include "ref/bodies/motion.h"

/* A row of the inverse inertia in the world's frame, without what the locks forbid. */
INLINE vec3 inertia_row(const bodies_traits *traits, quaternion rotation, vec3 axis) {
    const vec3 local = unrotated(rotation, unlocked(axis, traits->locks));
    return unlocked(rotated(rotation, symmetric(traits->diagonal, traits->skew, local)),
                    traits->locks);
}

REF_STAGE(bodies, begin, 1024) {
    const vec3 gravity = {args->gravity_x, args->gravity_y, args->gravity_z};
    for (int body = work.begin; body < work.end; body++) {
        const bodies_traits *traits = &lane->traits[body];
        const quaternion rotation = load_frame(lane->pose, args->stride, body).rotation;
        const vec3 x = inertia_row(traits, rotation, (vec3){1.0f, 0.0f, 0.0f});
        const vec3 y = inertia_row(traits, rotation, (vec3){0.0f, 1.0f, 0.0f});
        const vec3 z = inertia_row(traits, rotation, (vec3){0.0f, 0.0f, 1.0f});
        const screw motion =
            restricted(args, load_screw(lane->motion, args->stride, body), traits->locks);
        const screw push =
            scaled6(load_screw(lane->force, args->stride, body), traits->inverse_mass);
        const bool awake = can_move(traits->role) && lane->island[body] == BODIES_AWAKE;

        bodies_mover mover = {0};
        mover.velocity = scaled3(motion.linear, traits->keep);
        mover.spin = scaled3(motion.angular, traits->keep_spin);
        mover.inverse_mass = traits->inverse_mass;
        mover.was_awake = awake ? 1 : 0;
        mover.reach = lane->reach[body] + root(square3(traits->centre));
        mover.locks = traits->locks;
        mover.diagonal = (vec3){x.x, y.y, z.z};
        mover.skew = (vec3){y.z, z.x, x.y};
        mover.centre = rotated(rotation, traits->centre);
        const vec3 linear = traits->inverse_mass > 0.0f ? sum3(gravity, push.linear) : ZERO3;
        const vec3 angular = symmetric(mover.diagonal, mover.skew, push.angular);
        mover.gain = within3(scaled3(linear, args->slice), all3(BODIES_FASTEST));
        mover.spin_gain = within3(scaled3(angular, args->slice), all3(BODIES_FASTEST));
        lane->movers[body] = mover;
        lane->tally[body] = 0;
    }
}
