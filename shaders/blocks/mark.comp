// Stream compaction.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_MARK)

void main() {
    int index = this_element();
    if (index < lane_live[0].count)
        lane_wanted[index] = uint(lane_rays[index].energy != 0);
}
