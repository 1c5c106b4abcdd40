/* Seeded hills of value noise: grass on dirt on stone. */
#include "core/numeric.h"
#include "systems/crater/crater.h"

#include <math.h>

enum { LONGEST_WAVE = 64 /* voxels */, OCTAVES = 3, SOIL = 4 /* voxels, with the grass */ };
enum { SIDE = GRID_BRICK_SIDE };

typedef struct {
    block_id grass, dirt, stone;
} strata;

static double blended(double from, double to, int along, int wave) {
    const double share = (double)(along % wave) / wave;
    return from + (to - from) * share * share * (3 - 2 * share);
}

static double noise_in_row(uint32_t seed, int x, int row, int wave) {
    const uint32_t corner = (uint32_t)(row * GRID_MAX_SIDE + x / wave);
    return blended(setup_random(seed, corner, (uint32_t)wave),
                   setup_random(seed, corner + 1, (uint32_t)wave), x, wave);
}

/* Between -1 and 1. */
static double noise(uint32_t seed, int x, int z) {
    double sum = 0, weights = 0;
    for (int wave = LONGEST_WAVE; wave > LONGEST_WAVE >> OCTAVES; wave /= 2) {
        sum += wave * blended(noise_in_row(seed, x, z / wave, wave),
                              noise_in_row(seed, x, z / wave + 1, wave), z, wave);
        weights += wave;
    }
    return 2 * sum / weights - 1;
}

static block_id block_at_depth(const strata *blocks, int depth) {
    if (depth <= 0)
        return GRID_AIR;
    if (depth > SOIL)
        return blocks->stone;
    return depth == 1 ? blocks->grass : blocks->dirt;
}

/* One column of bricks. Only those near the surface are made voxel by voxel. */
static bool raise_column(voxel_grid *grid, const strata *blocks, voxel_box base, const int *heights,
                         failure *why) {
    int lowest = heights[0], highest = heights[0];
    for (int i = 0; i < SIDE * SIDE; i++) {
        lowest = heights[i] < lowest ? heights[i] : lowest;
        highest = heights[i] > highest ? heights[i] : highest;
    }
    bool good = true;
    for (voxel_box box = base; good && box.min.y < highest && box.min.y < grid->size.y;
         box.min.y += SIDE, box.max.y += SIDE) {
        if (box.max.y + SOIL <= lowest) {
            good = grid_fill(grid, box, blocks->stone, why);
            continue;
        }
        mixed_brick brick;
        for (int i = 0; i < GRID_BRICK_VOXELS; i++)
            brick.blocks[i] =
                block_at_depth(blocks, heights[i % (SIDE * SIDE)] - box.min.y - i / (SIDE * SIDE));
        good = grid_copy_in(grid, box, brick.blocks, why);
    }
    return good;
}

bool crater_raise_hills(voxel_grid *grid, int ground, int relief, uint32_t seed, failure *why) {
    strata blocks;
    if (!grid_block(grid, "grass_block", &blocks.grass, why) ||
        !grid_block(grid, "dirt", &blocks.dirt, why) ||
        !grid_block(grid, "stone", &blocks.stone, why))
        return false;
    const voxel_box columns = {.max = {grid->bricks.x, 1, grid->bricks.z}};
    FOR_EACH_VOXEL (column, columns) {
        const voxel_box base = box_of_cube(column, SIDE);
        int heights[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++)
            heights[i] = ground + (int)round(relief * noise(seed, base.min.x + i % SIDE,
                                                            base.min.z + i / SIDE));
        if (!raise_column(grid, &blocks, base, heights, why))
            return false;
    }
    return true;
}
