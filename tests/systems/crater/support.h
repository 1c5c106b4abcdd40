/* What the crater's tests share. */
#ifndef TESTS_CRATER_SUPPORT_H
#define TESTS_CRATER_SUPPORT_H

#include "tests/support/commands.h"

#include "systems/crater/crater.h"

#include <stdlib.h>

/* Runs what is left of a whole run. */
static inline world *finished(world *running) {
    return stepped(running, running->scene->substeps - running->substep);
}

static inline voxel_grid *grid_of(const scene *source) {
    return &((crater_scene *)source->setup)->grid;
}

static inline const uint32_t *gone_mask(const world *source) {
    return plan_values(&source->plan, "crater.gone", 0);
}

static inline bool is_gone(const world *source, voxel at) {
    return mask_has(gone_mask(source), grid_place(grid_of(source->scene), at));
}

static inline uint64_t gone_hash(const world *source) {
    return lane_hash(plan_find_lane(&source->plan, "crater.gone"));
}

/* Of one block, or of all if that is NULL. */
static inline long destroyed(const world *source, const char *block) {
    json_t *summary = crater_summarize(source->scene->setup, &source->plan);
    const long count = (long)json_integer_value(
        block ? json_object_get(json_object_get(summary, "destroyed_by_block"), block)
              : json_object_get(summary, "destroyed"));
    json_decref(summary);
    return count;
}

static inline void close_view(void *view) {
    crater_view_close(view);
    free(view);
}

static inline const voxel_grid *carved(const world *source) {
    crater_view *view = kept(calloc(1, sizeof *view), close_view);
    failure why;
    cr_assert(crater_view_open(source->scene->setup, &source->plan, view, &why));
    return &view->carved;
}

static inline int squared_distance(voxel a, voxel b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

#endif
