/* Puts to sleep every island whose alarm is still down. */
#include "ref/bodies/motion.h"

REF_STAGE(bodies, sleep, 16384) {
    for (int body = work.begin; body < work.end; body++) {
        if (lane->alarm[lane->label[body]] != 0 || lane->island[body] != BODIES_AWAKE ||
            !can_move(lane->traits[body].role))
            continue;
        lane->island[body] = lane->label[body];
        store_screw(lane->motion, args->stride, body, ZERO6);
    }
}
