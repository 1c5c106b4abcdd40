#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "core/common_stages.h"

STAGE(compact_params, COMMON_COMPACT)
#include "common/group_sum.glsl"

void main() {
    int element = this_element();
    uint wanted = element < lane_live[0].count ? lane_wanted[element] : 0;
    uint before = sum_before(wanted);
    for (uint rank = 0; rank < wanted; rank++) {
        uint place = lane_starts[element / GROUP_SIZE] + before + rank;
        if (place < args.capacity)
            lane_origins[place] = list_origin(uint(element), rank);
    }
}
