// Burst height.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_sound_params, CRATER_SOUND)
#include "crater/terrain.glsl"

void main() {
    if (this_element() != 0)
        return;
    int height = 0;
    for (ivec3 at = vector_of(args.job.burst); height + 1 < args.job.radius; height++) {
        at.y--;
        if (is_inside(at) && block_at(at) != 0u)
            break;
    }
    lane_rays[0] = uint(height);
}
