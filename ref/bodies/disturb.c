/* Wake query. Raises the alarm for an edited body's island, and for those that may have leant on
 * it. */
#include "ref/bodies/algebra.h"
#include "ref/common/atomics.h"

REF_STAGE(bodies, disturb, 16384) {
    const vec3 source = load_vector(lane->pose, args->stride, args->body);
    for (int body = work.begin; body < work.end; body++) {
        const float range = args->reach + lane->reach[body] + BODIES_MARGIN;
        const vec3 offset = difference3(load_vector(lane->pose, args->stride, body), source);
        const bool near = args->reach >= 0.0f && square3(offset) <= range * range;
        if (lane->island[body] != BODIES_AWAKE && (near || body == args->body))
            atomic_or(&lane->alarm[lane->island[body]], 1);
    }
}
