/* What the tests of the blocks share. */
#ifndef TESTS_BLOCKS_SUPPORT_H
#define TESTS_BLOCKS_SUPPORT_H

#include "tests/support/commands.h"

#include "systems/blocks/blocks.h"

#include <stdlib.h>

/* Lanes as small as will do, and the blocks of the manual's example. */
#define SMALL "blocks:\n  grids: []\n  spare: 0\n  trace: 0\n  capacity: 32768\n"
#define SOFT_AND_HARD \
    "  legend: {w: {hardness: 2, health: 800}, H: {hardness: 40, health: 4000000}}\n"

static inline world *ended(world *running) {
    failure why;
    cr_assert(world_run(running, UINT16_MAX, LANE_STATE, &why), "%s", why.message);
    cr_assert(world_is_done(running));
    return running;
}

static inline blocks_outcome outcome_of(const world *source) {
    return blocks_outcome_of(source->scene->setup, &source->plan);
}

static inline int64_t imbalance(blocks_outcome all) {
    return all.energy - all.damage - all.air - all.escaped - all.cutoff - all.rounding - all.live;
}

static inline uint32_t health_at(const world *source, int x, int y) {
    const blocks_scene *blocks = source->scene->setup;
    return (
        (const uint32_t *)plan_values(&source->plan, "blocks.health", 0))[y * blocks->width + x];
}

/* The health that the blocks of a box have lost. */
static inline int64_t damage_in(const world *source, cell_box box) {
    const blocks_scene *blocks = source->scene->setup;
    int64_t sum = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            sum += blocks->legend[blocks->cells[y * blocks->width + x]].stuff.health -
                   health_at(source, x, y);
    return sum;
}

/* The key `map`, with `mark(x, y, context)` in each cell. */
static inline const char *map_of(int width, int height, char (*mark)(int, int, const void *),
                                 const void *context) {
    text map = {0};
    text_add(&map, "  map: |");
    for (int cell = 0; cell < width * height; cell++)
        text_add(&map, "%s%c", cell % width ? "" : "\n    ",
                 mark(cell % width, cell / width, context));
    text_add(&map, "\n");
    return kept(map.data, free);
}

#endif
