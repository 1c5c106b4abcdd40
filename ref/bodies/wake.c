/* Wakes every island whose alarm has been raised. */
#include "ref/bodies/algebra.h"

REF_STAGE(bodies, wake, 32768) {
    for (int body = work.begin; body < work.end; body++) {
        if (lane->island[body] == BODIES_AWAKE || lane->alarm[lane->island[body]] == 0)
            continue;
        lane->island[body] = BODIES_AWAKE;
        lane->calm[body] = 0;
    }
}
