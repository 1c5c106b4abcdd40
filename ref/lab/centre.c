/* For radial bursts: follows each object's centre until it first vents. A large object is judged
 * from a sample, since one invocation may not loop over all of it. */
#include "ref/common/random.h"
#include "ref/lab/particle.h"

INLINE vec2 centre_of(const lab_centre_lanes *lane, const lab_params *args,
                      const lab_object *object) {
    const int gap = object->count < LAB_CENTRE_SAMPLES ? 1 : object->count / LAB_CENTRE_SAMPLES;
    const int samples = object->count / gap;
    vec2 total = {0.0f, 0.0f};
    for (int k = 0; k < samples; k++) {
        const int jitter = (int)(random_bits(args->seed, (uint)k, LAB_USE_SAMPLE) % (uint)gap);
        total = sum2(total, load2(lane->position, args->stride, object->first + k * gap + jitter));
    }
    return scaled2(total, reciprocal((float)samples));
}

REF_STAGE(lab, centre, 64) {
    for (int object = work.begin; object < work.end; object++)
        if (lane->objects[object].count != 0 && lane->tally[object].first_vented == 0)
            store2(lane->centre, 1, 2 * object, centre_of(lane, args, &lane->objects[object]));
}
