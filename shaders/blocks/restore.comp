// Stream compaction.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_RESTORE)

void main() {
    int index = this_element();
    if (index < lane_kept[0].count)
        lane_rays[index] = lane_waiting[index];
    else if (index < lane_live[0].count)
        lane_rays[index] = blocks_ray(0u, 0u, 0u, 0, 0u, 0u, 0u, 0u);
}
