/* What the stages that deal in heat share. */
#ifndef REF_LAB_HEAT_H
#define REF_LAB_HEAT_H

#include "ref/lab/particle.h"

INLINE float ambient_at(const lab_air_params *air, uint substep) {
    return clamped(air->ambient + air->ramp * (float)(int)substep, LAB_COLDEST, LAB_HOTTEST);
}

/* The share of its fuse that a particle burns in a substep, given all the oxygen it wants. */
INLINE float burning(const lab_object *object, float seed, float cooling, float temperature,
                     float fuse) {
    const float heat =
        saturated((temperature - by_seed(object->onset, seed)) * object->inverse_band);
    const float rate =
        by_seed(object->burn_rate, seed) * (LAB_BURN_BASE + LAB_BURN_PER_COOLING * cooling);
    return rate * heat * (1.0f - fuse);
}

#endif
