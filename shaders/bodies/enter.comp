// Broad phase, grid insertion.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_ENTER)

#include "bodies/box.glsl"
#include "bodies/grid.glsl"

void insert(int shape, uint cell) {
    atomicOr(lane_grid[BODIES_LEVELS_WORD(args.grid_mask)], 1 << int(cell >> LEVEL_SHIFT));
    for (int digits = 0; digits < DIGITS; digits++) {
        int shift = digits * DIGIT_BITS;
        atomicOr(lane_grid[word_for(cell, shape & ((1 << shift) - 1), digits)],
                 int(1u << ((shape >> shift) & 31)));
    }
}

void stamp(box fat, int level, uint now) {
    spot low = spot_of(fat.low, level), high = spot_of(fat.high, level);
    for (int x = low.x - 1; x <= high.x; x++)
        for (int y = low.y - 1; y <= high.y; y++)
            for (int z = low.z - 1; z <= high.z; z++)
                atomicMax(lane_stamps[stamp_for(cell_at(spot(x, y, z), level))], now);
}

void main() {
    int shape = this_element();
    if (shape >= int(lane_search_extent[0].count))
        return;
    bodies_proxy proxy = lane_proxies[shape];
    if (proxy.cell == BODIES_NO_CELL)
        return;
    if ((proxy.flags & PROXY_NEW_CELL) != 0 || lane_activity[BODIES_REBUILDING] != 0)
        insert(shape, proxy.cell);
    int level = int(proxy.cell >> LEVEL_SHIFT);
    if ((proxy.flags & PROXY_MOVED) != 0 &&
        (lane_activity[BODIES_LEVELS_EVER] & ((1 << level) - 1)) != 0)
        stamp(load_box(shape), level, substep + 1u);
}
