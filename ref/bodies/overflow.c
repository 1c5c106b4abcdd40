/* Contact solver: one pass over the contacts that have no colour, all at once. Each moves its own
 * part of its bodies, and the mean of those changes is summed as integers. */
#include "ref/bodies/constraint.h"
#include "ref/common/atomics.h"

INLINE void add_vector(const bodies_overflow_lanes *lane, int at, vec3 change, float scale) {
    const vec3 amount = scaled3(within3(change, all3(BODIES_SUM_LIMIT)), scale);
    atomic_add(&lane->sums[at], (int)amount.x);
    atomic_add(&lane->sums[at + 1], (int)amount.y);
    atomic_add(&lane->sums[at + 2], (int)amount.z);
}

INLINE void add_change(const bodies_overflow_lanes *lane, int body, screw after) {
    if (lane->movers[body].inverse_mass <= 0.0f)
        return;
    const float scale = BODIES_SUM_SCALE * reciprocal((float)lane->splits[body]);
    add_vector(lane, body * BODIES_SCREW_PLANES,
               difference3(after.linear, lane->movers[body].velocity), scale);
    add_vector(lane, body * BODIES_SCREW_PLANES + BODIES_ANGULAR,
               difference3(after.angular, lane->movers[body].spin), scale);
}

REF_STAGE(bodies, overflow, 128) {
    for (int index = work.begin; index < work.end; index++) {
        const int place = lane->starts[BODIES_UNCOLOURED] + index;
        const int at = BLOCK_START(place, CONSTRAINT_WORDS),
                  own = BLOCK_START(place, IMPULSE_WORDS);
        if (args->pass == BODIES_BOUNCE && !bounces(lane->constraints, lane->impulses, at, own))
            continue;
        const bodies_mover *a = &lane->movers[lane->ends[2 * place]];
        const bodies_mover *b = &lane->movers[lane->ends[2 * place + 1]];
        const screw_pair after = solve_contact(
            lane->constraints, lane->impulses, args, at, own, args->pass,
            (screw_pair){(screw){a->velocity, a->spin}, (screw){b->velocity, b->spin}},
            (screw_pair){(screw){a->shift, a->turn}, (screw){b->shift, b->turn}});
        add_change(lane, lane->ends[2 * place], after.a);
        add_change(lane, lane->ends[2 * place + 1], after.b);
    }
}
