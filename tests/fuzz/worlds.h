/* What the harnesses of voxel files share: changing a world, and checking what was written. */
#ifndef TESTS_FUZZ_WORLDS_H
#define TESTS_FUZZ_WORLDS_H

#include "formats/grid.h"

#include <stdlib.h>
#include <string.h>

static inline bool is_small(const voxel_grid *grid) {
    return box_volume(grid_box(grid)) <= 1 << 16;
}

/* Clears a corner of the world, of a size that `choice` gives, and may put stone in another. */
static inline void change_blocks(voxel_grid *grid, size_t choice, bool adds) {
    const voxel size = grid->size;
    const voxel_box cleared = {.max = {(int)(choice % (size_t)(size.x + 1)), size.y, size.z}};
    const voxel_box filled = {{size.x / 2, size.y / 2, size.z / 2}, size};
    failure why;
    block_id stone = GRID_AIR;
    if (!grid_fill(grid, cleared, GRID_AIR, &why) ||
        (adds && grid_block(grid, "stone", &stone, &why) && !grid_fill(grid, filled, stone, &why)))
        abort();
}

static inline void expect_same_blocks(const voxel_grid *a, const voxel_grid *b) {
    if (memcmp(&a->size, &b->size, sizeof a->size) != 0)
        abort();
    const voxel_box whole = grid_box(a);
    FOR_EACH_VOXEL (at, whole)
        if (strcmp(a->names.names[grid_at(a, at)], b->names.names[grid_at(b, at)]) != 0)
            abort();
}

#endif
