// Compatibility condition, second half.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_grid, AIR_BALANCE)

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + AIR_FIRST(args);
    float mean = float(lane_region_mean[lane_region[cell]]) * AIR_MEAN_UNIT;
    lane_source[cell] = canonical(lane_source[cell] - mean);
}
