/* For each brick, a bound on the chessboard distance to the nearest that holds any block, by the
 * two raster scans of Rosenfeld and Pfaltz, "Sequential operations in digital picture processing"
 * (1966). */
#include "systems/crater/crater.h"

/* In bricks. A change makes no difference farther off, so a fill has little to scan. */
enum { FARTHEST = 8, EARLIER_NEIGHBOURS = 13 };

/* `direction` is 1 for the forward scan, and -1 for the backward one. */
static void relax(uint32_t *clearances, voxel_box all, voxel at, int direction) {
    uint32_t *own = &clearances[box_index(all, at)];
    for (int i = 0; *own > 1 && i < EARLIER_NEIGHBOURS; i++) {
        const voxel next = {at.x + direction * (i % 3 - 1), at.y + direction * (i / 9 - 1),
                            at.z + direction * (i / 3 % 3 - 1)};
        if (box_holds(all, next) && clearances[box_index(all, next)] < *own)
            *own = clearances[box_index(all, next)] + 1;
    }
}

voxel_box crater_update_clearances(uint32_t *clearances, const voxel_grid *grid,
                                   voxel_box changed) {
    const voxel_box all = {.max = grid->bricks};
    bool differs = false;
    FOR_EACH_VOXEL (at, changed) {
        const size_t brick = box_index(all, at);
        const bool is_air = grid->entries[brick] == GRID_AIR;
        if (is_air != (clearances[brick] > 0)) {
            clearances[brick] = is_air ? FARTHEST : 0;
            differs = true;
        }
    }
    if (!differs)
        return changed;
    const voxel_box near = box_overlap(box_grown(changed, FARTHEST - 1), all);
    const voxel ends = {near.min.x + near.max.x - 1, near.min.y + near.max.y - 1,
                        near.min.z + near.max.z - 1};
    FOR_EACH_VOXEL (at, near)
        relax(clearances, all, at, 1);
    FOR_EACH_VOXEL (at, near)
        relax(clearances, all, (voxel){ends.x - at.x, ends.y - at.y, ends.z - at.z}, -1);
    return near;
}
