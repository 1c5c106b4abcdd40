/* Turns each awake body's state into what the solver works on, with the first slice's gain of
 * speed. */
#include "ref/bodies/block.h"
#include "ref/bodies/motion.h"

typedef struct {
    quaternion rotation;
    screw motion, force;
    vec3 centre, diagonal, skew;
    float inverse_mass, locks, keep, keep_spin;
} stored_body;

typedef struct {
    screw moving, gain;
    vec3 diagonal, skew;
    float offset; /* of its centre from its origin */
} started_body;

INLINE void load_body(const bodies_begin_lanes *lane, const bodies_params *args, int body,
                      float *block, int at) {
    const bodies_traits *own = &lane->traits[body];
    const stored_body stored = {load_frame(lane->pose, args->stride, body).rotation,
                                load_screw(lane->motion, args->stride, body),
                                load_screw(lane->force, args->stride, body),
                                own->centre,
                                own->diagonal,
                                own->skew,
                                own->inverse_mass,
                                (float)own->locks,
                                own->keep,
                                own->keep_spin};
    put_record(block, at, &stored, sizeof stored);
}

/* A row of the inverse inertia in the world's frame, without what the locks forbid. */
INLINE vec3 inertia_row(const stored_body *own, int locks, vec3 axis) {
    const vec3 local = unrotated(own->rotation, unlocked(axis, locks));
    return unlocked(rotated(own->rotation, symmetric(own->diagonal, own->skew, local)), locks);
}

INLINE void start_body(const bodies_params *args, const float *stored, float *started, int at) {
    stored_body own;
    get_record(stored, at, &own, sizeof own);
    const int locks = (int)own.locks;
    const vec3 x = inertia_row(&own, locks, axis_of(0)), y = inertia_row(&own, locks, axis_of(1)),
               z = inertia_row(&own, locks, axis_of(2));
    const vec3 diagonal = {x.x, y.y, z.z}, skew = {y.z, z.x, x.y};
    const screw push = scaled6(own.force, own.inverse_mass);
    const vec3 gravity = {args->gravity_x, args->gravity_y, args->gravity_z};
    const vec3 linear = pick3(own.inverse_mass > 0.0f, sum3(gravity, push.linear), ZERO3);
    const screw gain = {within3(scaled3(linear, args->slice), all3(BODIES_FASTEST)),
                        within3(scaled3(symmetric(diagonal, skew, push.angular), args->slice),
                                all3(BODIES_FASTEST))};
    const screw allowed = restricted(args, own.motion, locks);
    const screw damped = {scaled3(allowed.linear, own.keep),
                          scaled3(allowed.angular, own.keep_spin)};
    const started_body made = {restricted(args, sum6(damped, gain), locks), gain, diagonal, skew,
                               root(square3(own.centre))};
    put_record(started, at, &made, sizeof made);
}

INLINE void store_body(const bodies_begin_lanes *lane, int body, const float *block, int at) {
    started_body made;
    get_record(block, at, &made, sizeof made);
    const screw moving = made.moving;
    lane->movers[body] = (bodies_mover){moving.linear,  lane->traits[body].locks,
                                        moving.angular, 0,
                                        ZERO3,          lane->reach[body] + made.offset,
                                        ZERO3,          lane->traits[body].inverse_mass};
    lane->inertias[body] =
        (bodies_inertia){made.diagonal,     0, made.skew,     0, made.gain.linear, 0,
                         made.gain.angular, 0, moving.linear, 0, moving.angular,   0};
    lane->colours[body] = 0;
    lane->bids[body] = 0u;
    lane->splits[body] = 0;
    for (int sum = 0; sum < BODIES_SCREW_PLANES; sum++)
        lane->sums[body * BODIES_SCREW_PLANES + sum] = 0;
}

REF_STAGE(bodies, begin, 256) {
    float stored[BLOCK_WORDS(stored_body)] = {0}, started[BLOCK_WORDS(started_body)];
    if (work.begin == 0)
        lane->movers[args->bodies] = (bodies_mover){ZERO3, 0, ZERO3, 0, ZERO3, 0.0f, ZERO3, 0.0f};
    for (int first = work.begin; first < work.end; first += BODIES_BLOCK) {
        const int count = block_count(first, work.end);
        for (int at = 0; at < count; at++)
            load_body(lane, args, (int)lane->awake_list[first + at].element, stored, at);
        SIMD
        for (int at = 0; at < BODIES_BLOCK; at++)
            start_body(args, stored, started, at);
        for (int at = 0; at < count; at++)
            store_body(lane, (int)lane->awake_list[first + at].element, started, at);
    }
}
