/* Despawning. Removes an object, and leaves its particles at rest and unburnt for the next to use.
 */
#include "ref/lab/particle.h"

INLINE void withdraw(const lab_withdraw_lanes *lane, const lab_object_params *args, int particle) {
    for (int plane = 0; plane < 2; plane++) {
        lane->velocity[plane * args->stride + particle] = 0.0f;
        lane->kick[plane * args->stride + particle] = 0.0f;
    }
    for (int plane = 0; plane < LAB_LAUNCH_PLANES; plane++)
        lane->launch[plane * args->stride + particle] = 0.0f;
    lane->damage[particle] = 0.0f;
    lane->phase[particle] = 0.0f;
    lane->jp[particle] = 0.0f;
    lane->pressure[particle] = 0.0f;
    lane->peak_pressure[particle] = 0.0f;
    lane->puff[particle] = 0.0f;
    lane->status[particle] = 0;
}

REF_STAGE(lab, withdraw, 8 * PARTICLE_GRAIN) {
    for (int i = work.begin; i < work.end; i++) {
        withdraw(lane, args, args->first + i);
        if (i == 0) {
            lane->objects[args->object].count = 0;
            lane->tally[args->object] = (lab_tally){0, 0, 0};
        }
    }
}
