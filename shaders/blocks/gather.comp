// Stream compaction.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_GATHER)

void main() {
    int index = this_element();
    if (index < lane_kept[0].count)
        lane_waiting[index] = lane_rays[lane_chosen[index].element];
}
