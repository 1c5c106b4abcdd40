/* Takes in what the overflowing contacts have summed for each body. */
#include "ref/bodies/algebra.h"
#include "systems/bodies/solver_layout.h"

INLINE vec3 take_sum(const bodies_gather_lanes *lane, int at) {
    const vec3 sum = {(float)lane->sums[at], (float)lane->sums[at + 1], (float)lane->sums[at + 2]};
    for (int axis = 0; axis < 3; axis++)
        lane->sums[at + axis] = 0;
    return scaled3(sum, BODIES_SUM_UNIT);
}

REF_STAGE(bodies, gather, 16384) {
    for (int index = work.begin; index < work.end; index++) {
        const int body = (int)lane->awake_list[index].element;
        if (lane->splits[body] == 0)
            continue;
        const vec3 linear = take_sum(lane, body * BODIES_SCREW_PLANES),
                   angular = take_sum(lane, body * BODIES_SCREW_PLANES + BODIES_ANGULAR);
        lane->movers[body].velocity = sum3(lane->movers[body].velocity, linear);
        lane->movers[body].spin = sum3(lane->movers[body].spin, angular);
    }
}
