/* Changes one body's pose, motion and queued force. */
#include "ref/bodies/algebra.h"

REF_STAGE(bodies, edit, 1) {
    (void)work;
    for (int plane = 0; plane < BODIES_POSE_PLANES; plane++)
        if ((args->sets & (plane < BODIES_ROTATION ? BODIES_SET_POSITION : BODIES_SET_ROTATION)) !=
            0)
            lane->pose[plane * args->stride + args->body] = args->pose[plane];
    for (int plane = 0; plane < BODIES_SCREW_PLANES; plane++) {
        const int at = plane * args->stride + args->body;
        if ((args->sets & (plane < BODIES_ANGULAR ? BODIES_SET_VELOCITY : BODIES_SET_SPIN)) != 0)
            lane->motion[at] = args->motion[plane];
        const float queued = (args->sets & BODIES_DROP_FORCE) != 0 ? 0.0f : lane->force[at];
        lane->force[at] = canonical(queued + args->force[plane]);
    }
    lane->island[args->body] = (args->sets & BODIES_SET_ASLEEP) != 0 ? args->body : BODIES_AWAKE;
    lane->calm[args->body] = 0;
    if ((args->sets & (BODIES_SET_POSITION | BODIES_SET_ROTATION | BODIES_SET_ASLEEP)) != 0)
        lane->edited[args->body] |= BODIES_PLACED;
    if ((args->sets & BODIES_SET_TRAITS) != 0)
        lane->edited[args->body] |= BODIES_PLACED | BODIES_REMADE | BODIES_INTRUDING;
    lane->activity[BODIES_BUSY] = 1;
}
