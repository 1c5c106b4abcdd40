// Takes the sums that lab.advance has made for this substep, and leaves it zeros.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/tuned_layout.h"

STAGE(lab_params, LAB_TAKE_GRID)

void main() {
    if (this_element() >= element_count)
        return;
    lane_grid[this_element()] = lane_next_grid[this_element()];
    lane_next_grid[this_element()] = 0;
}
