#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_light_params, BLOCKS_LIGHT)

void main() {
    if (this_element() == 0)
        lane_fuses[args.slot] = FUSE_LIT;
}
