/* Acts on what lab.burn has just found: counts it for the object, and vents. */
#include "ref/common/atomics.h"
#include "ref/common/random.h"
#include "ref/lab/particle.h"

#define LEAST_SQUARED_RADIUS 1e-4f /* nearer the centre than this, no way is outward */

/* Sampling the angle is uniform; normalising a random vector would favour the diagonals. */
INLINE vec2 burst_direction(const lab_vent_lanes *lane, const lab_params *args, int particle) {
    const vec2 outward = difference2(load2(lane->position, args->stride, particle),
                                     load2(lane->centre, 1, 2 * lane->owner[particle]));
    if (args->radial != 0 && dot2(outward, outward) > LEAST_SQUARED_RADIUS)
        return unit2(outward);
    return direction(fraction_of(random_bits(args->seed, (uint)particle, LAB_USE_ANGLE)));
}

INLINE void vent(const lab_vent_lanes *lane, const lab_params *args, int particle) {
    const int stride = args->stride;
    const lab_object *object = &lane->objects[lane->owner[particle]];
    const float force = saturated(lane->pressure[particle] * object->inverse_full_pressure);
    const float speed = lerp(object->slowest_kick, object->fastest_kick, force);
    const float least =
        object->vent_floor + object->loft_gain * lane->traits[LAB_LOFT * stride + particle];
    const float temperature = greater(lane->temperature[particle], least);

    store2(lane->kick, stride, particle, scaled2(burst_direction(lane, args, particle), speed));
    lane->phase[particle] = canonical(lane->phase[particle] * object->gas_kept);
    for (int entry = particle; entry < 4 * stride; entry += stride)
        lane->affine[entry] = canonical(lane->affine[entry] * object->affine_kept);
    lane->temperature[particle] = temperature;
    lane->jp[particle] = 1.0f;
    lane->pressure[particle] = 0.0f;
    lane->puff[particle] = object->puff;
    lane->launch[LAB_LAUNCH_SPEED * stride + particle] = speed;
    lane->launch[LAB_LAUNCH_TEMPERATURE * stride + particle] = temperature;
    store2(lane->launch, stride, LAB_LAUNCH_PLACE * stride + particle,
           load2(lane->position, stride, particle));
}

INLINE void act_on_news(const lab_vent_lanes *lane, const lab_params *args, int particle) {
    const uint news = lane->status[particle] >> LAB_NEWS;
    if (news == 0)
        return;
    lab_tally *tally = &lane->tally[lane->owner[particle]];
    if (news & LAB_IGNITED)
        atomic_max(&tally->first_ignited, ~(uint)particle);
    if (news & LAB_DUD)
        atomic_add(&tally->duds, 1u);
    if (news & LAB_VENTED) {
        atomic_max(&tally->first_vented, ~(uint)particle);
        vent(lane, args, particle);
    }
}

REF_STAGE(lab, vent, 8 * PARTICLE_GRAIN) {
    for (int first = work.begin; first < work.end; first += RUN) {
        const int end = work.end - first < RUN ? work.end : first + RUN;
        uint any = 0;
        SIMD_OR(any)
        for (int particle = first; particle < end; particle++)
            any |= lane->status[particle];
        for (int particle = first; any > LAB_SEEN && particle < end; particle++)
            act_on_news(lane, args, particle);
    }
}
