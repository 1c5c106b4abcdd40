#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_spiral_params, CRATER_ERASE)
#include "crater/job.glsl"

#include "crater/spiral.glsl"

void main() {
    uint ray;
    if (!find_element(ray))
        return;
    ivec3 heading = heading_of(ray);
    for (int step = 0; step < args.job.radius; step++) {
        ivec3 at = voxel_along(heading, step);
        if (is_inside(at) && (lane_marked[word_of(at)] & bit_of(at)) != 0u)
            MARK(lane_gone, at);
    }
}
