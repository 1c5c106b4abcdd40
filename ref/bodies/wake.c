/* Wakes every island whose alarm has been raised. */
#include "ref/bodies/algebra.h"

REF_STAGE(bodies, wake, 32768) {
    for (int body = part.begin; body < part.end; body++) {
        if (lane->island[body] == BODIES_AWAKE || lane->alarm[lane->island[body]] == 0)
            continue;
        lane->island[body] = BODIES_AWAKE;
        lane->calm[body] = 0;
    }
}
