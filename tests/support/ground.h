/* What the tests of a scene's ground share. */
#ifndef TESTS_GROUND_SUPPORT_H
#define TESTS_GROUND_SUPPORT_H

#include "tests/support/commands.h"

#include "systems/crater/crater.h"

/* Keeps a small crater quick to build. */
#define SMALL_CRATER "max_radius: 16, spare_bricks: 16, spare_states: 4"

static inline const world *part_named(const world *whole, const char *system) {
    size_t part = 0;
    failure why;
    cr_assert(scene_find_part(whole->scene, system, &part, &why), "%s", why.message);
    return whole->scene->part_count ? whole->parts[part] : whole;
}

/* The crater's blocks as they are now. It does not go by the mask that the other systems read. */
static inline voxel_grid blocks_of(const world *whole) {
    const world *land = part_named(whole, "crater");
    voxel_grid grid = crater_blocks(land->scene->setup, &land->plan);
    grid.removed = plan_values(&land->plan, "crater.gone", 0);
    return grid;
}

static inline bool has_block(const voxel_grid *grid, voxel at) {
    return box_holds(grid_box(grid), at) && grid_at(grid, at) != GRID_AIR;
}

static inline void blast_ground(world *whole, voxel at, float radius, const char *keys) {
    accepted(whole, (command){COMMAND_BLAST,
                              {(float)at.x, (float)at.y, (float)at.z},
                              radius,
                              .keys = keys_of(keys),
                              .system = "crater"});
}

static inline void fill_ground(world *whole, voxel_box box, const char *block) {
    accepted(whole, (command){COMMAND_FILL, .keys = keys_of(formatted("[%s]", block)),
                              .corner = {box.min.x, box.min.y, box.min.z},
                              .size = {box.max.x - box.min.x, box.max.y - box.min.y,
                                       box.max.z - box.min.z},
                              .cells = kept(calloc(box_volume(box), sizeof(uint16_t)), free),
                              .system = "crater"});
}

#endif
