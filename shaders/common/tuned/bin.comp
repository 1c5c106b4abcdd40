// Counting sort, histogram.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/common/binning_layout.h"

STAGE(binning_params, COMMON_BIN)

int tile_along(int axis, int tiles) {
    float place = lane_position[axis * args.stride + this_element()];
    return int(clamped(place, 0.0, float((tiles << args.shift) - 1))) >> args.shift;
}

void main() {
    if (this_element() >= element_count)
        return;
    int layer = args.layers > 1 ? tile_along(2, args.layers) : 0;
    int tile =
        (layer * args.rows + tile_along(1, args.rows)) * args.columns + tile_along(0, args.columns);
    tile = clamp(tile, 0, args.columns * args.rows * args.layers - 1); // even for a NaN
    lane_binned[this_element()] = binned_particle(uint(tile), atomicAdd(lane_counts[tile], 1u));
}
