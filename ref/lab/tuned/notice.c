/* Opens the gate of a step of still air if a particle has anything to trade with it. */
#include "ref/lab/heat.h"
#include "ref/tuned.h"
#include "systems/lab/cpu_layout.h"

INLINE int trades(const lab_notice_lanes *lane, const lab_air_params *args,
                  const lab_object *object, float ambient, int particle) {
    const float *traits = lane->traits + particle, temperature = lane->temperature[particle];
    const float burnt =
        burning(object, traits[LAB_SEED * args->stride], traits[LAB_COOLING * args->stride],
                temperature, lane->damage[particle]);
    return ((ambient - temperature) * args->exchange != 0.0f) | (burnt * object->breath != 0.0f) |
           (lane->draw[particle] != 1.0f) | (lane->puff[particle] > 0.0f) |
           (clamped(temperature, LAB_COLDEST, LAB_HOTTEST) != temperature);
}

REF_TUNED_STAGE(lab, notice, 8 * PARTICLE_GRAIN) {
    const float ambient = ambient_at(args, work.substep);
    FOR_EACH_RUN (run, lane, work) {
        if (is_open(lane->gate))
            return;
        const lab_object object = *run.object;
        int any = 0;
        SIMD_OR(any)
        for (int i = 0; i < run.count; i++)
            any |= trades(lane, args, &object, ambient, run.first + i);
        if (any)
            open_gate(lane->gate);
    }
}
