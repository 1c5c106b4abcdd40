/* Turns each awake body's state into what the solver works on, with the first slice's gain of
 * speed. */
#include "ref/bodies/motion.h"
#include "systems/bodies/solver_layout.h"

/* A row of the inverse inertia in the world's frame, without what the locks forbid. */
INLINE vec3 inertia_row(const bodies_traits *own, quaternion rotation, vec3 axis) {
    const vec3 local = unrotated(rotation, unlocked(axis, own->locks));
    return unlocked(rotated(rotation, symmetric(own->diagonal, own->skew, local)), own->locks);
}

REF_STAGE(bodies, begin, 256) {
    for (int index = work.begin; index < work.end; index++) {
        const int body = (int)lane->awake_list[index].element;
        const bodies_traits *own = &lane->traits[body];
        const quaternion rotation = load_frame(lane->pose, args->stride, body).rotation;
        const vec3 x = inertia_row(own, rotation, axis_of(0)),
                   y = inertia_row(own, rotation, axis_of(1)),
                   z = inertia_row(own, rotation, axis_of(2));
        const vec3 diagonal = {x.x, y.y, z.z}, skew = {y.z, z.x, x.y};
        const screw push = scaled6(load_screw(lane->force, args->stride, body), own->inverse_mass);
        const vec3 gravity = {args->gravity_x, args->gravity_y, args->gravity_z};
        const vec3 linear = own->inverse_mass > 0.0f ? sum3(gravity, push.linear) : ZERO3;
        const screw gain = {within3(scaled3(linear, args->slice), all3(BODIES_FASTEST)),
                            within3(scaled3(symmetric(diagonal, skew, push.angular), args->slice),
                                    all3(BODIES_FASTEST))};
        const screw stored =
            restricted(args, load_screw(lane->motion, args->stride, body), own->locks);
        const screw damped = {scaled3(stored.linear, own->keep),
                              scaled3(stored.angular, own->keep_spin)};
        const screw moving = restricted(args, sum6(damped, gain), own->locks);
        lane->movers[body] =
            (bodies_mover){moving.linear,  own->locks,
                           moving.angular, 0,
                           ZERO3,          lane->reach[body] + root(square3(own->centre)),
                           ZERO3,          own->inverse_mass};
        lane->inertias[body] =
            (bodies_inertia){diagonal,     0, skew,          0, gain.linear,    0,
                             gain.angular, 0, moving.linear, 0, moving.angular, 0};
        lane->colours[body] = 0;
        lane->bids[body] = 0u;
        lane->splits[body] = 0;
        for (int sum = 0; sum < BODIES_SCREW_PLANES; sum++)
            lane->sums[body * BODIES_SCREW_PLANES + sum] = 0;
        if (index == 0)
            lane->movers[args->bodies] =
                (bodies_mover){ZERO3, 0, ZERO3, 0, ZERO3, 0.0f, ZERO3, 0.0f};
    }
}
