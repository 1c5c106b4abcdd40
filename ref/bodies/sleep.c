/* Puts to sleep every island whose alarm is still down. */
#include "ref/bodies/algebra.h"
#include "systems/bodies/solver_layout.h"

REF_STAGE(bodies, sleep, 16384) {
    for (int index = work.begin; index < work.end; index++) {
        const int body = (int)lane->awake_list[index].element;
        if (lane->alarm[lane->label[body]] != 0)
            continue;
        lane->island[body] = lane->label[body];
        store_screw(lane->motion, args->stride, body, ZERO6);
    }
}
