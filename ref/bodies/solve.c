/* Contact solver: one pass over the contacts of one colour. They share no body that has mass, so
 * each writes its bodies' velocities in place. A block's bodies are copied into planes, to
 * vectorise. */
#define BODIES_MASKED_SELECTS
#include "ref/bodies/block.h"
#include "ref/bodies/constraint.h"

/* For body a and then body b of each contact. */
typedef struct {
    float moving[2][BODIES_SCREW_PLANES * BODIES_BLOCK],
        moved[2][BODIES_SCREW_PLANES * BODIES_BLOCK];
} block_bodies;

INLINE void put_screw(float *planes, int index, screw value) {
    put_record(planes, index, &value, sizeof value);
}

INLINE void solve_one(const bodies_solve_lanes *lane, const bodies_params *args, int first,
                      int index, int pass, block_bodies *both) {
    const screw_pair moving = {load_screw(both->moving[0], BODIES_BLOCK, index),
                               load_screw(both->moving[1], BODIES_BLOCK, index)};
    const screw_pair moved = pass == BODIES_WARM_START
                                 ? moving
                                 : (screw_pair){load_screw(both->moved[0], BODIES_BLOCK, index),
                                                load_screw(both->moved[1], BODIES_BLOCK, index)};
    const screw_pair after =
        solve_contact(lane->constraints, lane->impulses, args, first * CONSTRAINT_WORDS + index,
                      first * IMPULSE_WORDS + index, pass, moving, moved);
    put_screw(both->moving[0], index, after.a);
    put_screw(both->moving[1], index, after.b);
}

INLINE void solve_block(const bodies_solve_lanes *lane, const bodies_params *args, int first,
                        int count, int pass) {
    block_bodies both;
    for (int index = 0; index < count; index++)
        for (int side = 0; side < 2; side++) {
            const bodies_mover *mover = &lane->movers[lane->ends[2 * (first + index) + side]];
            put_screw(both.moving[side], index, (screw){mover->velocity, mover->spin});
            if (pass != BODIES_WARM_START)
                put_screw(both.moved[side], index, (screw){mover->shift, mover->turn});
        }
    SIMD
    for (int index = 0; index < count; index++)
        solve_one(lane, args, first, index, pass, &both);
    for (int index = 0; index < count; index++)
        for (int side = 0; side < 2; side++) {
            bodies_mover *mover = &lane->movers[lane->ends[2 * (first + index) + side]];
            if (mover->inverse_mass <= 0.0f)
                continue;
            const screw after = load_screw(both.moving[side], BODIES_BLOCK, index);
            mover->velocity = after.linear;
            mover->spin = after.angular;
        }
}

/* Few contacts bounce, so they go one by one. */
static void bounce(const bodies_solve_lanes *lane, const bodies_params *args, int place) {
    bodies_mover *a = &lane->movers[lane->ends[2 * place]],
                 *b = &lane->movers[lane->ends[2 * place + 1]];
    const screw_pair after =
        solve_contact(lane->constraints, lane->impulses, args, BLOCK_START(place, CONSTRAINT_WORDS),
                      BLOCK_START(place, IMPULSE_WORDS), BODIES_BOUNCE,
                      (screw_pair){{a->velocity, a->spin}, {b->velocity, b->spin}},
                      (screw_pair){{a->shift, a->turn}, {b->shift, b->turn}});
    if (a->inverse_mass > 0.0f) {
        a->velocity = after.a.linear;
        a->spin = after.a.angular;
    }
    if (b->inverse_mass > 0.0f) {
        b->velocity = after.b.linear;
        b->spin = after.b.angular;
    }
}

/* A thread's share begins with a block. */
REF_STAGE(bodies, solve, 64) {
    const int begin = lane->starts[args->colour] + work.begin,
              end = lane->starts[args->colour] + work.end;
    if (args->pass == BODIES_BOUNCE) {
        for (int place = begin; place < end; place++)
            if (bounces(lane->constraints, lane->impulses, BLOCK_START(place, CONSTRAINT_WORDS),
                        BLOCK_START(place, IMPULSE_WORDS)))
                bounce(lane, args, place);
        return;
    }
    for (int first = begin; first < end; first += BODIES_BLOCK) {
        const int count = block_count(first, end);
        if (args->pass == BODIES_WARM_START)
            solve_block(lane, args, first, count, BODIES_WARM_START);
        else if (args->pass == BODIES_PUSH)
            solve_block(lane, args, first, count, BODIES_PUSH);
        else
            solve_block(lane, args, first, count, BODIES_RELAX);
    }
}
