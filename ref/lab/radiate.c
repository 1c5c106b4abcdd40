/* Wave source, first half. Each particle that has vented since the last air step adds to the
 * source where it vented. It is known by its puff, which is still whole. */
#include "ref/lab/wave.h"

INLINE void radiate(const lab_radiate_lanes *lane, const lab_wave_params *args, int particle) {
    const int stride = args->stride, pitch = args->grid.pitch;
    const corners at =
        corners_of_source(lane->air_room, args->grid,
                          load2(lane->launch, stride, LAB_LAUNCH_PLACE * stride + particle));
    const float amount =
        lane->launch[LAB_LAUNCH_SPEED * stride + particle] * args->release * LAB_SOURCE_SCALE;
    atomic_add(&lane->vented_source[at.cell], to_fixed(amount * at.lower_left));
    atomic_add(&lane->vented_source[at.cell + 1], to_fixed(amount * at.lower_right));
    atomic_add(&lane->vented_source[at.cell + pitch], to_fixed(amount * at.upper_left));
    atomic_add(&lane->vented_source[at.cell + pitch + 1], to_fixed(amount * at.upper_right));
}

REF_STAGE(lab, radiate, 8 * PARTICLE_GRAIN) {
    FOR_EACH_RUN (run, lane, work)
        for (int i = 0; run.object->puff > 0.0f && i < run.count; i++)
            if (lane->puff[run.first + i] == run.object->puff)
                radiate(lane, args, run.first + i);
}
