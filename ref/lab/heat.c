/* A heater keeps the air in its cells at least as hot as itself. */
#include "ref/lab/heat.h"
#include "ref/air/grid.h"
#include "ref/common/random.h"

/* Kelvin over the ambient air. */
INLINE float heater_level(const lab_heater *heater, float ambient, uint substep) {
    const float wave = direction(fraction_of(substep * heater->phase_step)).y;
    const float temperature =
        lesser(heater->temperature * (1.0f + heater->flicker * wave), LAB_HOTTEST);
    return (temperature - ambient) * smooth_step(heater->rise, (float)(int)substep);
}

REF_STAGE(lab, heat, STENCIL_GRAIN) {
    const float ambient = ambient_at(args, work.substep);
    for (int cell = work.begin + args->grid.pitch; cell < work.end + args->grid.pitch; cell++) {
        if (lane->heated[cell] == 0)
            continue;
        const lab_heater *heater = &lane->heaters[lane->heated[cell] - 1];
        const float level = heater_level(heater, ambient, work.substep);
        if (work.substep < heater->stop && level > 0.0f)
            lane->air_temperature[cell] = canonical(greater(lane->air_temperature[cell], level));
    }
}
