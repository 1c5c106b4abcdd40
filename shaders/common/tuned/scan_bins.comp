// Counting sort, prefix sum.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/common/binning_layout.h"

STAGE(binning_params, COMMON_SCAN_BINS)
#include "common/group_sum.glsl"

// One work group, in which each invocation takes a run of the tiles. It leaves the counts zero.
void main() {
    uint tiles = uint(args.columns * args.rows * args.layers), run = tiles / GROUP_SIZE + 1;
    uint begin = gl_LocalInvocationID.x * run, end = min(begin + run, tiles), sum = 0;
    for (uint tile = begin; tile < end; tile++)
        sum += lane_counts[tile];
    sum = sum_before(sum);
    for (uint tile = begin; tile < end; tile++) {
        lane_starts[tile] = sum;
        sum += lane_counts[tile];
        lane_counts[tile] = 0;
    }
}
