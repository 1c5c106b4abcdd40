/* Follows lab.vent. A particle of a lump has given its puff, but takes no kick and keeps its
 * strength, so the lump flies in one piece where the wave throws it. */
#include "ref/lab/wave.h"

INLINE void cohere(const lab_cohere_lanes *lane, const lab_wave_params *args, int particle,
                   uint now) {
    const uint status = lane->status[particle];
    if (status & LAB_VENTED << LAB_NEWS)
        atomic_max(&lane->last_vent[lane->owner[particle]], now);
    if (!(status & LAB_VENTED) || lane->traits[LAB_LUMP * args->stride + particle] == 0.0f)
        return;
    store2(lane->kick, args->stride, particle, (vec2){0.0f, 0.0f});
    lane->phase[particle] = 0.0f;
    lane->pressure[particle] = 0.0f;
    lane->jp[particle] = LAB_LUMP_CRACK;
}

REF_STAGE(lab, cohere, 8 * PARTICLE_GRAIN) {
    for (int first = work.begin; first < work.end; first += RUN) {
        const int end = work.end - first < RUN ? work.end : first + RUN;
        uint any = 0;
        SIMD_OR(any)
        for (int particle = first; particle < end; particle++)
            any |= lane->status[particle];
        for (int particle = first; (any & LAB_VENTED) && particle < end; particle++)
            cohere(lane, args, particle, work.substep + 1);
    }
}
