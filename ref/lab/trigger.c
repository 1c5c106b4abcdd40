/* Once a charge has begun to vent, its vents shock the particles next to them, which then vent too.
 * A charge that has not begun feels nothing, so fire passes between charges by heat alone. */
#include "ref/lab/wave.h"

/* As lab.burn judges a dud by. */
INLINE float reachable_pressure(const lab_trigger_lanes *lane, const lab_object *object, int stride,
                                int particle) {
    const float seed = lane->traits[LAB_SEED * stride + particle];
    const float yield =
        by_seed(object->gas_yield, seed) *
        lerp(1.0f, lane->traits[LAB_OUTGAS * stride + particle], object->outgassing);
    const float seal = 1.0f - smooth_step(object->unsealing, lane->jp[particle]);
    return (lane->phase[particle] + yield * (1.0f - lane->damage[particle])) *
           (seal * (by_seed(object->cavity, seed) * by_seed(object->hold, seed)));
}

INLINE void trigger(const lab_trigger_lanes *lane, const lab_wave_params *args,
                    const lab_object *object, int particle) {
    if (lane->status[particle] & (LAB_VENTED | LAB_DUD))
        return;
    const corners at = corners_of_source(lane->air_room, args->grid,
                                         load2(lane->position, args->stride, particle));
    const float shock =
        lane->shock[particle] + LAB_SHOCK_PER_SOURCE * sampled(lane->wave_source, args->grid, at);
    lane->shock[particle] = canonical(shock);
    if (shock < 1.0f)
        return;
    lane->pressure[particle] = canonical(
        greater(lane->pressure[particle],
                LAB_SHOCKED_PRESSURE * reachable_pressure(lane, object, args->stride, particle)));
    lane->status[particle] |= LAB_VENTED | LAB_VENTED << LAB_NEWS;
}

REF_STAGE(lab, trigger, 4 * PARTICLE_GRAIN) {
    FOR_EACH_RUN (run, lane, work) {
        const bool venting = lane->tally[lane->owner[run.first]].first_vented != 0;
        for (int particle = run.first; particle < run.first + run.count; particle++)
            if (venting)
                trigger(lane, args, run.object, particle);
            else
                lane->shock[particle] = 0.0f;
    }
}
