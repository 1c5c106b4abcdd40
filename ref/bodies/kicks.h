/* Reads the sums of what the contacts have done to a body. */
#ifndef REF_BODIES_KICKS_H
#define REF_BODIES_KICKS_H

#include "ref/bodies/motion.h"

/* A body's sums are side by side. */
INLINE vec3 kick_at(const int *kicks, int at) {
    return scaled3((vec3){(float)kicks[at], (float)kicks[at + 1], (float)kicks[at + 2]},
                   BODIES_KICK_UNIT);
}

INLINE screw kicked(const int *kicks, const bodies_mover *mover, int body) {
    const int at = body * BODIES_SCREW_PLANES;
    return (screw){sum3(mover->velocity, kick_at(kicks, at)),
                   sum3(mover->spin, kick_at(kicks, at + BODIES_ANGULAR))};
}

#endif
