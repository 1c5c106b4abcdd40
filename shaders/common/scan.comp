// Prefix sum.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "core/common_stages.h"

STAGE(compact_params, COMMON_SCAN)
#include "common/group_sum.glsl"
#include "common/list.glsl"

// One work group, in which each invocation takes a run of the sums.
void main() {
    uint groups = groups_before(lane_live[0].count), run = groups_before(groups);
    uint begin = gl_LocalInvocationID.x * run, end = min(begin + run, groups);
    uint sum = 0;
    for (uint group = begin; group < end; group++)
        sum += lane_starts[group];
    sum = sum_before(sum);
    for (uint group = begin; group < end; group++) {
        uint own = lane_starts[group];
        lane_starts[group] = sum;
        sum += own;
    }
    if (gl_LocalInvocationID.x == GROUP_SIZE - 1) {
        if (sum > args.capacity)
            REPORT_FAULT(args.fault);
        lane_made[0] = extent_of(min(sum, args.capacity));
    }
}
