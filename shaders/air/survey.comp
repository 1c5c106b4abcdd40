// Compatibility condition, first half.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_grid, AIR_SURVEY)

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + AIR_FIRST(args);
    int region = lane_region[cell];
    if (region != 0 && lane_source[cell] != 0.0)
        atomicAdd(lane_region_mean[region],
                  int(lane_source[cell] * lane_region_share[region] * AIR_MEAN_SCALE));
}
