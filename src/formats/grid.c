#include "formats/grid.h"

#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_ROOM_FOR_NAMES "out of memory for the names of blocks"

static int padded(int side) {
    return (side + GRID_CHUNK_SIDE - 1) / GRID_CHUNK_SIDE * GRID_CHUNK_SIDE;
}

static bool is_side(int side) {
    return side >= 1 && side <= GRID_MAX_SIDE;
}

bool grid_create(voxel_grid *grid, voxel size, failure *why) {
    *grid = (voxel_grid){.size = size};
    if (!is_side(size.x) || !is_side(size.y) || !is_side(size.z) ||
        (int64_t)padded(size.x) * padded(size.y) * padded(size.z) > GRID_MAX_VOXELS)
        return FAIL(why, FAILURE_INPUT,
                    "the world is %d x %d x %d; expected sides from 1 to %d, and at most %d voxels",
                    size.x, size.y, size.z, GRID_MAX_SIDE, GRID_MAX_VOXELS);
    grid->bricks = (voxel){padded(size.x) / GRID_BRICK_SIDE, padded(size.y) / GRID_BRICK_SIDE,
                           padded(size.z) / GRID_BRICK_SIDE};
    grid->entries = allocate(grid_brick_count(grid), sizeof *grid->entries, why);
    grid->ids = json_pack("{si si}", GRID_NAMESPACE "cave_air", GRID_AIR, GRID_NAMESPACE "void_air",
                          GRID_AIR);
    if (!grid->ids)
        return FAIL(why, FAILURE_MEMORY, NO_ROOM_FOR_NAMES);
    block_id air = GRID_AIR;
    return grid->entries && grid_block(grid, "air", &air, why);
}

void grid_release(voxel_grid *grid) {
    free(grid->entries);
    free(grid->mixed);
    name_list_release(&grid->names);
    json_decref(grid->ids);
    *grid = (voxel_grid){0};
}

static bool is_name(const char *name) {
    size_t length = 0;
    while (name[length] > ' ' && name[length] <= '~')
        length++;
    return length > 0 && length <= GRID_MAX_NAME && !name[length];
}

bool grid_full_name(const char *name, full_name *full, failure *why) {
    if (!is_name(name))
        return FAIL(why, FAILURE_INPUT,
                    "a block's name must be 1 to %d ASCII characters with no spaces, as oak_log is",
                    GRID_MAX_NAME);
    snprintf(full->name, sizeof full->name, "%s%s",
             name[strcspn(name, ":[")] == ':' ? "" : GRID_NAMESPACE, name);
    text_to_lower(full->name);
    return true;
}

bool grid_block(voxel_grid *grid, const char *name, block_id *block, failure *why) {
    full_name full;
    if (!grid_full_name(name, &full, why))
        return false;
    const json_t *known = json_object_get(grid->ids, full.name);
    *block = (block_id)(known ? (size_t)json_integer_value(known) : grid->names.count);
    if (known)
        return true;
    if (grid->names.count == GRID_MAX_BLOCKS)
        return FAIL(why, FAILURE_INPUT, "there are over %d kinds of block", GRID_MAX_BLOCKS);
    if (json_object_set_new(grid->ids, full.name, json_integer(*block)))
        return FAIL(why, FAILURE_MEMORY, NO_ROOM_FOR_NAMES);
    return name_list_add(&grid->names, full.name, strlen(full.name), why);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

static int most(int a, int b) {
    return a > b ? a : b;
}

voxel_box box_overlap(voxel_box a, voxel_box b) {
    return (voxel_box){{most(a.min.x, b.min.x), most(a.min.y, b.min.y), most(a.min.z, b.min.z)},
                       {least(a.max.x, b.max.x), least(a.max.y, b.max.y), least(a.max.z, b.max.z)}};
}

static mixed_brick brick_of_one(block_id block) {
    mixed_brick brick;
    for (size_t i = 0; i < GRID_BRICK_VOXELS; i++)
        brick.blocks[i] = block;
    return brick;
}

/* Gives a brick a block for each voxel, if it has not one already. */
static mixed_brick *unfolded(voxel_grid *grid, uint32_t *entry, failure *why) {
    if (*entry >= GRID_MIXED)
        return &grid->mixed[*entry - GRID_MIXED];
    if (grid->mixed_count == GRID_MAX_MIXED) {
        failure_set(why, FAILURE_INPUT,
                    "the world is too detailed: over %d of its 8 x 8 x 8 bricks mix blocks",
                    GRID_MAX_MIXED);
        return NULL;
    }
    mixed_brick *all =
        grid->is_borrowed ? grid->mixed : grow(grid->mixed, grid->mixed_count, sizeof *all, why);
    if (!all)
        return NULL;
    grid->mixed = all;
    all[grid->mixed_count] = brick_of_one((block_id)*entry);
    *entry = GRID_MIXED + (uint32_t)grid->mixed_count;
    return &all[grid->mixed_count++];
}

bool grid_set(voxel_grid *grid, voxel at, block_id block, failure *why) {
    if (!box_holds(grid_box(grid), at))
        return true;
    const size_t spot = grid_place(grid, at);
    mixed_brick *brick = unfolded(grid, &grid->entries[spot / GRID_BRICK_VOXELS], why);
    if (brick)
        brick->blocks[spot % GRID_BRICK_VOXELS] = block;
    return brick != NULL;
}

/* What to put in a box: an array of blocks, or one block throughout. */
typedef struct {
    voxel_box box;
    const block_id *blocks;
    block_id block;
} paint;

static size_t brick_index(const voxel_grid *grid, voxel index) {
    return box_index((voxel_box){.max = grid->bricks}, index);
}

/* False if the brick would still hold one block, which is then the result's first. */
static bool try_paint(const voxel_grid *grid, voxel index, const paint *source,
                      mixed_brick *result) {
    const voxel_box whole = box_of_cube(index, GRID_BRICK_SIDE);
    const voxel_box part = box_overlap(box_overlap(whole, source->box), grid_box(grid));
    const uint32_t entry = grid->entries[brick_index(grid, index)];
    const bool was_mixed = entry >= GRID_MIXED;
    if (!was_mixed && !source->blocks && memcmp(&whole, &part, sizeof whole) == 0) {
        result->blocks[0] = source->block;
        return false;
    }
    *result = was_mixed ? grid->mixed[entry - GRID_MIXED] : brick_of_one((block_id)entry);
    FOR_EACH_VOXEL (at, part)
        result->blocks[box_index(whole, at)] =
            source->blocks ? source->blocks[box_index(source->box, at)] : source->block;
    return was_mixed ||
           memcmp(result->blocks, result->blocks + 1, sizeof *result - sizeof(block_id)) != 0;
}

voxel_box grid_bricks_of(const voxel_grid *grid, voxel_box box) {
    const voxel_box part = box_overlap(box, grid_box(grid));
    const int side = GRID_BRICK_SIDE;
    if (box_is_empty(part))
        return (voxel_box){0};
    return (voxel_box){{part.min.x / side, part.min.y / side, part.min.z / side},
                       {(part.max.x + side - 1) / side, (part.max.y + side - 1) / side,
                        (part.max.z + side - 1) / side}};
}

static bool paint_box(voxel_grid *grid, const paint *source, failure *why) {
    const voxel_box bricks = grid_bricks_of(grid, source->box);
    FOR_EACH_VOXEL (index, bricks) {
        uint32_t *entry = &grid->entries[brick_index(grid, index)];
        mixed_brick painted;
        if (!try_paint(grid, index, source, &painted)) {
            *entry = painted.blocks[0];
            continue;
        }
        mixed_brick *stored = unfolded(grid, entry, why);
        if (!stored)
            return false;
        *stored = painted;
    }
    return true;
}

size_t grid_bricks_needed(const voxel_grid *grid, voxel_box box, const block_id *blocks) {
    const voxel_box bricks = grid_bricks_of(grid, box);
    size_t count = 0;
    mixed_brick painted;
    FOR_EACH_VOXEL (index, bricks)
        count += grid->entries[brick_index(grid, index)] < GRID_MIXED &&
                 try_paint(grid, index, &(paint){box, .blocks = blocks}, &painted);
    return count;
}

bool grid_fill(voxel_grid *grid, voxel_box box, block_id block, failure *why) {
    return paint_box(grid, &(paint){box, .block = block}, why);
}

bool grid_copy_in(voxel_grid *grid, voxel_box box, const block_id *blocks, failure *why) {
    return paint_box(grid, &(paint){box, .blocks = blocks}, why);
}

static unsigned removed_from(const voxel_grid *grid, size_t brick) {
    enum { WORDS = GRID_BRICK_VOXELS / 32 };
    unsigned count = 0;
    for (size_t i = 0; grid->removed && i < WORDS; i++)
        count += (unsigned)__builtin_popcount(grid->removed[brick * WORDS + i]);
    return count;
}

void grid_count(const voxel_grid *grid, uint64_t *counts) {
    const uint64_t air = counts[GRID_AIR];
    for (size_t brick = 0; brick < grid_brick_count(grid); brick++) {
        const uint32_t entry = grid->entries[brick];
        if (entry != GRID_AIR && entry < GRID_MIXED)
            counts[entry] += GRID_BRICK_VOXELS - removed_from(grid, brick);
        for (size_t i = 0; entry >= GRID_MIXED && i < GRID_BRICK_VOXELS; i++)
            counts[grid_at_place(grid, brick * GRID_BRICK_VOXELS + i)]++;
    }
    counts[GRID_AIR] = air;
}
