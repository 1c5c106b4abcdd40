#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_SPLIT)

void main() {
    int index = this_element();
    if (index >= lane_born[0].count)
        return;
    uint place = lane_live[0].count + index;
    blocks_ray second = lane_waiting[lane_chosen[index].element];
    if (place < args.capacity)
        lane_rays[place] = second;
    else
        atomicAdd(lane_tally[ENTRY_ROUNDING], second.energy);
}
