#include "systems/crater/nearby.h"

#include <stdlib.h>

static void add_axis(nearby_chunk *chunk, int index, int burst) {
    const int low = abs(index * CRATER_CHUNK_SIDE - burst);
    const int high = abs((index + 1) * CRATER_CHUNK_SIDE - 1 - burst);
    const int near = low < high ? low : high, far = low + high - near;
    if (near + far >= CRATER_CHUNK_SIDE) /* else the burst lies between its ends */
        chunk->nearest_squared += near * near;
    if (far > chunk->farthest)
        chunk->farthest = far;
    chunk->listed = chunk->listed << CRATER_AXIS_BITS | (uint32_t)index;
}

static int by_distance(const void *left, const void *right) {
    const nearby_chunk *a = left, *b = right;
    if (a->nearest_squared != b->nearest_squared)
        return a->nearest_squared - b->nearest_squared;
    return (int)a->listed - (int)b->listed;
}

bool crater_list_nearby(const voxel_grid *grid, const crater_blast *blast, bool as_columns,
                        nearby_list *list, failure *why) {
    const voxel burst = crater_burst(blast);
    const voxel_box chunks = {
        .max = {grid->bricks.x / 2, as_columns ? 1 : grid->bricks.y / 2, grid->bricks.z / 2}};
    FOR_EACH_VOXEL (at, chunks) {
        nearby_chunk chunk = {0};
        add_axis(&chunk, at.z, burst.z);
        add_axis(&chunk, at.y, as_columns ? 0 : burst.y);
        add_axis(&chunk, at.x, burst.x);
        if (chunk.nearest_squared >= blast->radius * blast->radius)
            continue;
        nearby_chunk *all = grow(list->items, list->count, sizeof *all, why);
        if (!all)
            return false;
        list->items = all;
        all[list->count++] = chunk;
    }
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_distance);
    return true;
}
