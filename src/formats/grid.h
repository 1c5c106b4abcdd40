/* A world of named blocks, y up, stored in bricks of 8^3. A brick of one block takes one word. */
#ifndef FORMATS_GRID_H
#define FORMATS_GRID_H

#include "core/os.h"

#include <jansson.h>
#include <stdint.h>

enum {
    GRID_AIR = 0,
    GRID_BRICK_SIDE = 8,
    GRID_BRICK_VOXELS = 512,
    GRID_CHUNK_SIDE = 16, /* storage is padded to whole chunks, with air */
    GRID_MAX_SIDE = 4096,
    GRID_MAX_VOXELS = 1 << 29,
    GRID_MAX_MIXED = (1 << 17) - 1, /* bricks: what fits a 128 MiB binding */
    GRID_MAX_BLOCKS = 1 << 16,
    GRID_MAX_NAME = 1000,
};

#define GRID_MIXED 0x80000000u
#define GRID_NAMESPACE "minecraft:"

typedef uint16_t block_id;

typedef struct {
    int x, y, z;
} voxel;

typedef struct {
    voxel min, max; /* max is exclusive */
} voxel_box;

/* Every loop over voxels goes by x first, then z, then y, as arrays of blocks do. */
#define FOR_EACH_VOXEL(at, box)                              \
    for (voxel at = (box).min; at.y < (box).max.y; at.y++)   \
        for (at.z = (box).min.z; at.z < (box).max.z; at.z++) \
            for (at.x = (box).min.x; at.x < (box).max.x; at.x++)

typedef struct {
    block_id blocks[GRID_BRICK_VOXELS];
} mixed_brick;

typedef struct {
    voxel size, bricks;
    uint32_t *entries; /* a brick's one block, or GRID_MIXED plus its place in `mixed` */
    mixed_brick *mixed;
    size_t mixed_count;
    bool is_borrowed;        /* `mixed` is another's, who sees to its room */
    name_list names;         /* of blocks, in full: "minecraft:oak_log[axis=y]" */
    json_t *ids;             /* by name */
    const uint32_t *removed; /* NULL, or a borrowed bit for each voxel that now reads as air */
} voxel_grid;

/* The file that a world was read from, and the blocks that it gave, which have the same ids. */
typedef struct {
    const void *bytes;
    size_t size;
    const voxel_grid *blocks;
} grid_origin;

/* All air. Release it whether or not this succeeds. */
bool grid_create(voxel_grid *grid, voxel size, failure *why);
void grid_release(voxel_grid *grid);

typedef struct {
    char name[sizeof GRID_NAMESPACE + GRID_MAX_NAME];
} full_name;

/* Checks a block's name, and gives it in lower case, with GRID_NAMESPACE if it has none. */
bool grid_full_name(const char *name, full_name *full, failure *why);

/* Finds or adds a block. */
bool grid_block(voxel_grid *grid, const char *name, block_id *block, failure *why);

/* Each of these ignores what lies outside the world. */
bool grid_set(voxel_grid *grid, voxel at, block_id block, failure *why);
bool grid_fill(voxel_grid *grid, voxel_box box, block_id block, failure *why);
bool grid_copy_in(voxel_grid *grid, voxel_box box, const block_id *blocks, failure *why);

/* How many more bricks would mix blocks after grid_copy_in. */
size_t grid_bricks_needed(const voxel_grid *grid, voxel_box box, const block_id *blocks);

/* Adds the voxels of each block, but for air, to `counts`, which has one for each name. */
void grid_count(const voxel_grid *grid, uint64_t *counts);

static inline size_t box_index(voxel_box box, voxel at) {
    const size_t row =
        (size_t)(at.y - box.min.y) * (size_t)(box.max.z - box.min.z) + (size_t)(at.z - box.min.z);
    return row * (size_t)(box.max.x - box.min.x) + (size_t)(at.x - box.min.x);
}

static inline bool box_holds(voxel_box box, voxel at) {
    return at.x >= box.min.x && at.y >= box.min.y && at.z >= box.min.z && at.x < box.max.x &&
           at.y < box.max.y && at.z < box.max.z;
}

static inline voxel_box box_of_cube(voxel index, int side) {
    return (voxel_box){{index.x * side, index.y * side, index.z * side},
                       {(index.x + 1) * side, (index.y + 1) * side, (index.z + 1) * side}};
}

static inline bool box_is_empty(voxel_box box) {
    return !box_holds(box, box.min);
}

static inline size_t box_volume(voxel_box box) {
    return box_is_empty(box) ? 0 : box_index(box, (voxel){box.min.x, box.max.y, box.min.z});
}

static inline voxel_box box_grown(voxel_box box, int by) {
    return (voxel_box){{box.min.x - by, box.min.y - by, box.min.z - by},
                       {box.max.x + by, box.max.y + by, box.max.z + by}};
}

voxel_box box_overlap(voxel_box a, voxel_box b);

/* The bricks that hold the part of a box that is in the world. */
voxel_box grid_bricks_of(const voxel_grid *grid, voxel_box box);

static inline voxel_box grid_box(const voxel_grid *grid) {
    return (voxel_box){.max = grid->size};
}

static inline size_t grid_brick_count(const voxel_grid *grid) {
    return (size_t)grid->bricks.x * (size_t)grid->bricks.y * (size_t)grid->bricks.z;
}

/* A voxel's number: its brick's times GRID_BRICK_VOXELS, plus its own in the brick. */
static inline size_t grid_place(const voxel_grid *grid, voxel at) {
    const size_t x = (size_t)at.x, y = (size_t)at.y, z = (size_t)at.z, side = GRID_BRICK_SIDE;
    const size_t brick =
        (y / side * (size_t)grid->bricks.z + z / side) * (size_t)grid->bricks.x + x / side;
    return brick * GRID_BRICK_VOXELS + (y % side * side + z % side) * side + x % side;
}

static inline bool mask_has(const uint32_t *mask, size_t spot) {
    return mask[spot / 32] >> spot % 32 & 1;
}

static inline block_id grid_at_place(const voxel_grid *grid, size_t spot) {
    const uint32_t entry = grid->entries[spot / GRID_BRICK_VOXELS];
    if (entry == GRID_AIR || (grid->removed && mask_has(grid->removed, spot)))
        return GRID_AIR;
    return entry < GRID_MIXED ? (block_id)entry
                              : grid->mixed[entry - GRID_MIXED].blocks[spot % GRID_BRICK_VOXELS];
}

/* Of a voxel inside the world. */
static inline block_id grid_at(const voxel_grid *grid, voxel at) {
    return grid_at_place(grid, grid_place(grid, at));
}

#endif
