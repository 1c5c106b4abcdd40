#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_fill_params, BLOCKS_FILL)

void main() {
    int element = this_element();
    if (element >= element_count)
        return;
    int cell = args.corner + element / args.box_width * args.width + element % args.box_width;
    blocks_material stuff = lane_legend[lane_kind[cell]];
    lane_hardness[cell] = stuff.hardness;
    lane_health[cell] = stuff.health;
}
