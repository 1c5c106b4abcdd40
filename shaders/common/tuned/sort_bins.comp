// Counting sort, placement.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/common/binning_layout.h"

STAGE(binning_params, COMMON_SORT_BINS)

void main() {
    if (this_element() >= element_count)
        return;
    binned_particle own = lane_binned[this_element()];
    lane_order[lane_starts[own.tile] + own.rank] = this_element();
}
