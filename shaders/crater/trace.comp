#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_spiral_params, CRATER_TRACE)
#include "crater/cost.glsl"

#include "crater/spiral.glsl"

void follow(ivec3 heading) {
    uint energy = CRATER_ENERGY_PER_RADIUS * uint(args.job.radius);
    for (int step = 0; step < args.job.radius; step++) {
        ivec3 at = voxel_along(heading, step);
        if (has_left(at, heading))
            break;
        uint block = is_inside(at) ? block_at(at) : 0u;
        if (block == 0u)
            continue;
        uint cost = cost_of(block, uint(step));
        if (cost >= energy)
            break;
        energy -= cost;
        MARK(lane_marked, at);
    }
}

void main() {
    uint ray;
    if (find_element(ray))
        follow(heading_of(ray));
}
