/* Spawning. Brings an object into being. What this does not write, lab.withdraw has left at zero.
 */
#include "ref/lab/particle.h"

INLINE void place(const lab_place_lanes *lane, const lab_object_params *args, int particle) {
    const int stride = args->stride;
    store2(lane->position, stride, particle,
           load2(lane->staged, stride, LAB_STAGED_POSITION * stride + particle));
    store2(lane->velocity, stride, particle,
           load2(lane->staged, stride, LAB_STAGED_VELOCITY * stride + particle));
    store_matrix(lane->affine, stride, particle, (matrix){0.0f, -args->spin, args->spin, 0.0f});
    store_matrix(lane->deformation, stride, particle, (matrix){1.0f, 0.0f, 0.0f, 1.0f});
    lane->temperature[particle] = lane->staged[LAB_STAGED_TEMPERATURE * stride + particle];
    lane->draw[particle] = 1.0f;
}

REF_STAGE(lab, place, 8 * PARTICLE_GRAIN) {
    for (int i = work.begin; i < work.end; i++) {
        place(lane, args, args->first + i);
        if (i == 0)
            lane->objects[args->object] = lane->blueprints[args->object];
    }
}
