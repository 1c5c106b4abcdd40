// Prefix sum, reduction.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "core/common_stages.h"

STAGE(compact_params, COMMON_TALLY)

shared uint sum;

void main() {
    int element = this_element();
    bool is_live = element < lane_live[0].count, leads = gl_LocalInvocationID.x == 0;
    if (leads)
        sum = 0;
    barrier();
    if (is_live)
        atomicAdd(sum, lane_wanted[element]);
    barrier();
    if (leads && is_live)
        lane_starts[element / GROUP_SIZE] = sum;
}
