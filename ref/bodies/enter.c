/* Broad phase, grid insertion. A shape can find only those of its own level or coarser, so one that
 * has moved also stamps the cells from which a smaller one may now reach it. */
#include "ref/bodies/box.h"
#include "ref/bodies/flags.h"
#include "ref/bodies/grid.h"

INLINE void insert(const bodies_enter_lanes *lane, const bodies_params *args, int shape,
                   uint cell) {
    raise_bits(&lane->grid[BODIES_LEVELS_WORD(args->grid_mask)], 1 << (int)(cell >> LEVEL_SHIFT));
    for (int digits = 0; digits < DIGITS; digits++) {
        const int shift = digits * DIGIT_BITS;
        raise_bits(&lane->grid[word_for(args, cell, shape & ((1 << shift) - 1), digits)],
                   (int)(1u << ((shape >> shift) & 31)));
    }
}

INLINE void stamp(const bodies_enter_lanes *lane, const bodies_params *args, box fat, int level,
                  uint now) {
    const spot low = spot_of(fat.low, level), high = spot_of(fat.high, level);
    for (int x = low.x - 1; x <= high.x; x++)
        for (int y = low.y - 1; y <= high.y; y++)
            for (int z = low.z - 1; z <= high.z; z++)
                atomic_max(&lane->stamps[stamp_for(args, cell_at((spot){x, y, z}, level))], now);
}

REF_STAGE(bodies, enter, 1024) {
    for (int shape = work.begin; shape < work.end; shape++) {
        const bodies_proxy proxy = lane->proxies[shape];
        if (proxy.cell == BODIES_NO_CELL)
            continue;
        if ((proxy.flags & PROXY_NEW_CELL) != 0 || lane->activity[BODIES_REBUILDING] != 0)
            insert(lane, args, shape, proxy.cell);
        const int level = (int)(proxy.cell >> LEVEL_SHIFT);
        if ((proxy.flags & PROXY_MOVED) != 0 &&
            (lane->activity[BODIES_LEVELS_EVER] & ((1 << level) - 1)) != 0)
            stamp(lane, args, load_box(lane->boxes, shape), level, work.substep + 1u);
    }
}
