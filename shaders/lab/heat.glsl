// What the stages that deal in heat share: the twin of ref/lab/heat.h.
#include "lab/particle.glsl"

float ambient_at(lab_air_params air) {
    return clamped(air.ambient + air.ramp * float(int(substep)), LAB_COLDEST, LAB_HOTTEST);
}

float burning(lab_object object, float seed, float cooling, float temperature, float fuse) {
    float heat = saturated((temperature - by_seed(object.onset, seed)) * object.inverse_band);
    float rate = by_seed(object.burn_rate, seed) * (LAB_BURN_BASE + LAB_BURN_PER_COOLING * cooling);
    return rate * heat * (1.0 - fuse);
}
