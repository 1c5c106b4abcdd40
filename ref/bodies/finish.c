/* Takes in the last kicks, stores each body's new state, and counts how long it has been calm. */
#include "ref/bodies/kicks.h"

/* After a turn of up to an eighth: the half angle's tangent comes from its series. */
INLINE quaternion turned(quaternion rotation, vec3 turn) {
    const float square = square3(turn);
    const float tangent = 0.5f + square * (4.16666667e-2f + square * 4.16666667e-3f);
    const quaternion whole = composed((quaternion){scaled3(turn, tangent), 1.0f}, rotation);
    const float inverse = reciprocal_root(square3(whole.axis) + whole.w * whole.w);
    return (quaternion){scaled3(whole.axis, inverse), whole.w * inverse};
}

/* A body that is only being pushed out of an overlap has no velocity, but is not calm. One without
 * mass goes where it is told, however slowly. */
INLINE bool is_calm(const bodies_params *args, const bodies_mover *mover, screw motion) {
    if (mover->inverse_mass <= 0.0f)
        return dot6(motion, motion) < SMALLEST_ROOTED;
    const float speed = root(square3(motion.linear)) + root(square3(motion.angular)) * mover->reach;
    const float moved = root(square3(mover->shift)) + root(square3(mover->turn)) * mover->reach;
    return greater(speed * args->step, moved) < BODIES_CALM * args->step;
}

REF_STAGE(bodies, finish, 2048) {
    for (int body = work.begin; body < work.end; body++) {
        if (!can_move(lane->traits[body].role) || lane->island[body] != BODIES_AWAKE)
            continue;
        const bodies_mover *mover = &lane->movers[body];
        const frame before = load_frame(lane->pose, args->stride, body);
        const quaternion rotation = turned(before.rotation, mover->turn);
        const vec3 swing = difference3(mover->centre, rotated(rotation, lane->traits[body].centre));
        const vec3 position = sum3(before.position, sum3(mover->shift, swing));
        store_screw(lane->pose, args->stride, body,
                    (screw){within3(position, all3(BODIES_EDGE)), rotation.axis});
        lane->pose[(BODIES_POSE_PLANES - 1) * args->stride + body] = canonical(rotation.w);
        const screw motion = restricted(args, kicked(lane->kicks, mover, body), mover->locks);
        store_screw(lane->motion, args->stride, body, motion);
        store_screw(lane->force, args->stride, body, ZERO6);
        lane->calm[body] = is_calm(args, mover, motion) ? lane->calm[body] + 1 : 0;
    }
}
