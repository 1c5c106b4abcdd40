/* Stores each awake body's new state, and counts how long it has been calm. */
#include "ref/bodies/block.h"
#include "ref/bodies/flags.h"
#include "ref/bodies/motion.h"

typedef struct {
    path way;
    screw moving;
    float locks, reach, inverse_mass;
} solved_body;

typedef struct {
    frame pose;
    screw moving;
    float calm; /* 1 or 0 */
} finished_body;

INLINE void load_body(const bodies_finish_lanes *lane, const bodies_params *args, int body,
                      float *block, int at) {
    const bodies_mover *mover = &lane->movers[body];
    const solved_body solved = {{load_frame(lane->pose, args->stride, body),
                                 lane->traits[body].centre, mover->shift, mover->turn},
                                {mover->velocity, mover->spin},
                                (float)mover->locks,
                                mover->reach,
                                mover->inverse_mass};
    put_record(block, at, &solved, sizeof solved);
}

/* A body that is only being pushed out of an overlap has no velocity, but is not calm. One without
 * mass goes where it is told, however slowly. */
INLINE float calm_of(const bodies_params *args, const solved_body *own, screw moving) {
    const float speed = root(square3(moving.linear)) + root(square3(moving.angular)) * own->reach;
    const float moved = root(square3(own->way.shift)) + root(square3(own->way.turn)) * own->reach;
    return pick(own->inverse_mass > 0.0f,
                pick(greater(speed * args->step, moved) < BODIES_CALM * args->step, 1.0f, 0.0f),
                pick(dot6(moving, moving) < SMALLEST_ROOTED, 1.0f, 0.0f));
}

INLINE void move_body(const bodies_params *args, const float *solved, float *finished, int at) {
    solved_body own;
    get_record(solved, at, &own, sizeof own);
    const frame after = pose_on(own.way, 1.0f);
    const screw moving = restricted(args, own.moving, (int)own.locks);
    const finished_body made = {{canonical3(within3(after.position, all3(BODIES_EDGE))),
                                 {canonical3(after.rotation.axis), canonical(after.rotation.w)}},
                                {canonical3(moving.linear), canonical3(moving.angular)},
                                calm_of(args, &own, moving)};
    put_record(finished, at, &made, sizeof made);
}

/* The record's words are in the order of the lanes' planes. */
INLINE void store_body(const bodies_finish_lanes *lane, const bodies_params *args, int body,
                       const float *block, int at) {
    const float *pose = block + at, *moving = pose + BLOCK_WORDS(frame);
    for (int plane = 0; plane < BODIES_POSE_PLANES; plane++)
        lane->pose[plane * args->stride + body] = pose[plane * BODIES_BLOCK];
    for (int plane = 0; plane < BODIES_SCREW_PLANES; plane++) {
        lane->motion[plane * args->stride + body] = moving[plane * BODIES_BLOCK];
        lane->force[plane * args->stride + body] = 0.0f;
    }
    lane->calm[body] = moving[BLOCK_WORDS(screw)] > 0.0f ? lane->calm[body] + 1 : 0;
}

REF_STAGE(bodies, finish, 256) {
    float solved[BLOCK_WORDS(solved_body)] = {0}, finished[BLOCK_WORDS(finished_body)];
    if (work.begin == 0)
        raise_bits(&lane->activity[BODIES_BUSY], 1);
    for (int first = work.begin; first < work.end; first += BODIES_BLOCK) {
        const int count = block_count(first, work.end);
        for (int at = 0; at < count; at++)
            load_body(lane, args, (int)lane->awake_list[first + at].element, solved, at);
        SIMD
        for (int at = 0; at < BODIES_BLOCK; at++)
            move_body(args, solved, finished, at);
        for (int at = 0; at < count; at++)
            store_body(lane, args, (int)lane->awake_list[first + at].element, finished, at);
    }
}
