/* Spent fuel glows as an ember, which cools until it is gone; a fluid leaves none. What reaches an
 * open edge is gone too. A particle that is gone has nothing left to burn, and a charge's counts as
 * a dud. */
#include "ref/common/atomics.h"
#include "ref/lab/particle.h"
#include "systems/lab/play_layout.h"

/* Judged by where it will be at the next air step: stopped by the edge until then, it would hold
 * back the rest of its object. */
INLINE bool leaves(const lab_retire_lanes *lane, const lab_retire_params *args, int particle) {
    const vec2 stride =
        scaled2(load2(lane->velocity, args->stride, particle), args->cells_per_speed);
    const vec2 position = sum2(load2(lane->position, args->stride, particle),
                               (vec2){clamped(stride.x, -LAB_EXIT_LEAD, LAB_EXIT_LEAD),
                                      clamped(stride.y, -LAB_EXIT_LEAD, LAB_EXIT_LEAD)});
    const uint reached = (position.x < LAB_EXIT ? LAB_OPEN_LEFT : 0u) |
                         (position.x > args->columns - LAB_EXIT ? LAB_OPEN_RIGHT : 0u) |
                         (position.y > args->rows - LAB_EXIT ? LAB_OPEN_TOP : 0u);
    return (reached & args->open) != 0;
}

/* Returns the ember's age. */
INLINE float glow(const lab_retire_lanes *lane, const lab_retire_params *args,
                  const lab_object *object, int particle) {
    if (args->embers == 0 || object->choking == 0.0f || lane->damage[particle] < LAB_SPENT_FUSE)
        return 0.0f;
    if (object->shear == 0.0f)
        return 1.0f;
    const float age = lane->ember[particle] +
                      by_seed(args->ageing, lane->traits[LAB_SEED * args->stride + particle]);
    lane->temperature[particle] =
        greater(lane->temperature[particle], lerp(LAB_NEW_EMBER, LAB_OLD_EMBER, age));
    return age;
}

INLINE void retire(const lab_retire_lanes *lane, const lab_retire_params *args,
                   const lab_object *object, int particle) {
    const uint status = lane->status[particle];
    if (!(status & LAB_GONE)) {
        const float age = glow(lane, args, object, particle);
        lane->ember[particle] = age;
        if (age < 1.0f && !leaves(lane, args, particle))
            return;
    }
    if (!(status & LAB_DUD) && object->puff > 0.0f)
        atomic_add(&lane->tally[lane->owner[particle]].duds, 1u);
    lane->status[particle] = status | LAB_IGNITED | LAB_DUD | LAB_GONE;
    lane->damage[particle] = 1.0f;
    lane->phase[particle] = 0.0f;
    lane->ember[particle] = 0.0f;
    store2(lane->velocity, args->stride, particle, (vec2){0.0f, 0.0f});
    store2(lane->kick, args->stride, particle, (vec2){0.0f, 0.0f});
}

REF_STAGE(lab, retire, 4 * PARTICLE_GRAIN) {
    FOR_EACH_RUN (run, lane, work)
        for (int i = 0; i < run.count; i++)
            retire(lane, args, run.object, run.first + i);
}
