#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/layout.h"

STAGE(math_apply_params, MATH_POOL)
#include "math/operands.glsl"

shared uint sums[GROUP_SIZE];
shared uint maximum;

// Hillis and Steele's scan: each round adds the sum from twice as far back.
void main() {
    int element = this_element();
    uint own = gl_LocalInvocationID.x, value = word(0, element);
    sums[own] = value;
    if (own == 0)
        maximum = 0;
    barrier();
    atomicMax(maximum, value);
    for (uint reach = 1; reach < GROUP_SIZE; reach <<= 1) {
        uint earlier = own >= reach ? sums[own - reach] : 0;
        barrier();
        sums[own] += earlier;
        barrier();
    }
    lane_running_sums[element] = sums[own];
    lane_group_maxima[element] = maximum;
}
