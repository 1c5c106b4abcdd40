// Takes in what the overflowing contacts have summed for each body.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_GATHER)

#include "bodies/algebra.glsl"

vec3 take_sum(int at) {
    vec3 sum = {float(lane_sums[at]), float(lane_sums[at + 1]), float(lane_sums[at + 2])};
    for (int axis = 0; axis < 3; axis++)
        lane_sums[at + axis] = 0;
    return sum * BODIES_SUM_UNIT;
}

void main() {
    int index = this_element();
    if (index >= int(lane_gather_extent[0].count))
        return;
    int body = int(lane_awake_list[index].element);
    if (lane_splits[body] == 0)
        return;
    vec3 linear = take_sum(body * BODIES_SCREW_PLANES),
         angular = take_sum(body * BODIES_SCREW_PLANES + BODIES_ANGULAR);
    lane_movers[body].velocity = lane_movers[body].velocity + linear;
    lane_movers[body].spin = lane_movers[body].spin + angular;
}
