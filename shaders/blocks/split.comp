#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_SPLIT)

void main() {
    int index = this_element();
    uint place = lane_live[0].count + index;
    if (index < lane_born[0].count && place < args.capacity)
        lane_rays[place] = lane_waiting[lane_chosen[index].element];
}
