/* The chessboard distance from each brick of air to the nearest filled one, by the two raster scans
 * of Rosenfeld and Pfaltz, "Sequential operations in digital picture processing" (1966). */
#include "systems/crater/crater.h"

#include <stdlib.h>
#include <string.h>

enum { FARTHEST = UINT8_MAX, EARLIER_NEIGHBOURS = 13 };

/* `direction` is 1 for the forward scan, and -1 for the backward one. */
static void relax(uint8_t *distance, const ptrdiff_t *earlier, int direction) {
    int nearest = *distance;
    for (int i = 0; nearest > 1 && i < EARLIER_NEIGHBOURS; i++) {
        const int through = distance[direction * earlier[i]] + 1;
        nearest = through < nearest ? through : nearest;
    }
    *distance = (uint8_t)nearest;
}

bool crater_write_clearances(uint32_t *entries, voxel bricks, failure *why) {
    /* A border that stays far from everything spares the scans any test of bounds. */
    const voxel_box inner = {.max = bricks};
    const voxel_box outer = {{-1, -1, -1}, {bricks.x + 1, bricks.y + 1, bricks.z + 1}};
    const size_t size = box_index(outer, bricks) + 1;
    uint8_t *distances = allocate(size, 1, why);
    if (!distances)
        return false;
    memset(distances, FARTHEST, size);
    ptrdiff_t earlier[EARLIER_NEIGHBOURS];
    for (int i = 0; i < EARLIER_NEIGHBOURS; i++)
        earlier[i] = (ptrdiff_t)box_index(outer, (voxel){i % 3 - 1, i / 9 - 1, i / 3 % 3 - 1}) -
                     (ptrdiff_t)box_index(outer, (voxel){0});

    FOR_EACH_VOXEL (at, inner) {
        uint8_t *distance = &distances[box_index(outer, at)];
        *distance = entries[box_index(inner, at)] == GRID_AIR ? FARTHEST : 0;
        relax(distance, earlier, 1);
    }
    FOR_EACH_VOXEL (back, inner) {
        const voxel at = {bricks.x - 1 - back.x, bricks.y - 1 - back.y, bricks.z - 1 - back.z};
        uint8_t *distance = &distances[box_index(outer, at)];
        relax(distance, earlier, -1);
        entries[box_index(inner, at)] |= (uint32_t)*distance << CRATER_BLOCK_BITS;
    }
    free(distances);
    return true;
}
