#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_spiral_params, CRATER_ERASE)
#include "crater/terrain.glsl"

#include "crater/spiral.glsl"

void main() {
    uint ray;
    if (!find_element(ray))
        return;
    ivec3 heading = heading_of(ray);
    int reach = int(lane_rays[args.reaches + ray]);
    for (int step = 0; step < reach; step++) {
        ivec3 at = voxel_along(heading, step);
        if (is_inside(at) && block_at(at) != 0u)
            MARK(lane_gone, at);
    }
}
