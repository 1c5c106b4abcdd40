#include "systems/crater/footprint.h"

#include "systems/crater/mask.h"

#include <string.h>

/* Voxels past its nominal reach that a ray may touch, as it steps aside. */
enum { RAY_MARGIN = 2 };

typedef struct {
    crater_slice job;
    uint32_t begin, end; /* the job's elements in this substep */
    size_t lane;
    crater_range_sink *sink;
    void *context;
} footprint;

static voxel voxel_of(crater_voxel at) {
    return (voxel){at.x, at.y, at.z};
}

static void tell_words(const footprint *self, size_t first, size_t count) {
    self->sink(self->context, (lane_range){self->lane, first * sizeof(uint32_t),
                                           (first + count) * sizeof(uint32_t)});
}

/* Of a mask that goes brick by brick. */
static void tell_box(const footprint *self, voxel_box voxels) {
    const voxel_grid grid = {.size = voxel_of(self->job.size),
                             .bricks = voxel_of(self->job.bricks)};
    if (box_is_empty(box_overlap(voxels, grid_box(&grid))))
        return;
    const voxel_box bricks = grid_bricks_of(&grid, voxels), all = {.max = grid.bricks};
    for (voxel row = bricks.min; row.y < bricks.max.y; row.y++)
        for (row.z = bricks.min.z; row.z < bricks.max.z; row.z++)
            tell_words(self, box_index(all, row) * CRATER_BRICK_WORDS,
                       (size_t)(bricks.max.x - bricks.min.x) * CRATER_BRICK_WORDS);
}

static voxel_box around_burst(const footprint *self, int reach) {
    const int radius = reach < self->job.radius ? reach : self->job.radius;
    return box_grown(box_of_cube(voxel_of(self->job.burst), 1), radius + RAY_MARGIN);
}

/* A release moves only the bits that its own blast has marked. */
static bool tell_release(const footprint *self, const uint32_t *listed, const char *slot) {
    const voxel bricks = voxel_of(self->job.bricks);
    const voxel_box world = {.max = voxel_of(self->job.size)},
                    chunks = {.max = {bricks.x / 2, bricks.y / 2, bricks.z / 2}},
                    marked = around_burst(self, self->job.radius);
    const bool is_stamps = strcmp(slot, "stamps") == 0, is_flipped = strcmp(slot, "flipped") == 0;
    if (!is_stamps && !is_flipped && strcmp(slot, "marked") != 0 && strcmp(slot, "gone") != 0)
        return false;
    for (uint32_t rank = self->begin / CRATER_CHUNK_BRICKS; rank * CRATER_CHUNK_BRICKS < self->end;
         rank++) {
        const voxel_box box = crater_nearby_chunk(voxel_of(self->job.burst), listed[rank]);
        if (!box_holds(world, box.min))
            continue;
        const size_t chunk =
            box_index(chunks, (voxel){box.min.x / CRATER_CHUNK_SIDE, box.min.y / CRATER_CHUNK_SIDE,
                                      box.min.z / CRATER_CHUNK_SIDE});
        if (is_stamps)
            tell_words(self, chunk, 1);
        else if (!is_flipped)
            tell_box(self, box_overlap(box, marked));
        else if (!box_is_empty(box_overlap(box, marked)))
            tell_words(self, chunk * CRATER_CHUNK_WORDS, CRATER_CHUNK_WORDS);
    }
    return true;
}

static bool is_named(const dispatch *call, const stage *wanted) {
    return strcmp(call->stage->name, wanted->name) == 0;
}

static bool tell_rays(const footprint *self, const dispatch *call, task work) {
    crater_split_params split;
    if (is_named(call, crater_sound_stage())) {
        tell_words(self, 0, 1);
        return true;
    }
    if (!is_named(call, crater_split_stage()))
        return false;
    memcpy(&split, work.arguments, sizeof split);
    if (!split.is_last)
        tell_words(self, split.children + self->begin, self->end - self->begin);
    return true;
}

static bool tell_mask(const footprint *self, const dispatch *call, task work) {
    if (is_named(call, crater_split_stage())) {
        crater_split_params split;
        memcpy(&split, work.arguments, sizeof split);
        tell_box(self, around_burst(self, 1 << split.level));
    } else if (is_named(call, crater_repair_stage())) {
        crater_repair_params repair;
        memcpy(&repair, work.arguments, sizeof repair);
        tell_box(self, (voxel_box){voxel_of(repair.low), voxel_of(repair.high)});
    } else if (is_named(call, crater_shape_stage()) || is_named(call, crater_trace_stage()) ||
               is_named(call, crater_erase_stage()) || is_named(call, crater_loosen_stage())) {
        tell_box(self, around_burst(self, self->job.radius));
    } else {
        return false;
    }
    return true;
}

/* Whole rows of the mask of solid voxels. */
static void tell_rows(const footprint *self, task work) {
    crater_mask_params box;
    memcpy(&box, work.arguments, sizeof box);
    const size_t pitch = (size_t)GROUND_PITCH(box.job.size.x);
    for (int y = box.low.y; y < box.low.y + box.extent.y; y++)
        tell_words(self, (size_t)(y * box.job.size.z + box.low.z) * pitch,
                   (size_t)box.extent.z * pitch);
}

bool crater_footprint(const plan *whole, task work, size_t slot, crater_range_sink *sink,
                      void *context) {
    const dispatch *call = &whole->dispatches[work.dispatch];
    if (strncmp(call->stage->name, "crater.", strlen("crater.")) != 0)
        return false;
    footprint self = {.lane = call->lanes[slot], .sink = sink, .context = context};
    memcpy(&self.job, work.arguments, sizeof self.job);
    self.begin = (work.substep - self.job.first_substep) * self.job.slice;
    self.end = self.begin + work.count < self.job.total ? self.begin + work.count : self.job.total;
    const char *name = call->stage->slots[slot].name;
    if (is_named(call, crater_release_stage())) {
        crater_release_params release;
        memcpy(&release, work.arguments, sizeof release);
        const uint32_t *listed = whole->lanes[call->lanes[0]].data;
        return tell_release(&self, listed + release.first_chunk, name);
    }
    if (strcmp(name, "ground_solid") == 0) {
        tell_rows(&self, work);
        return true;
    }
    if (strcmp(name, "rays") == 0)
        return tell_rays(&self, call, work);
    return (strcmp(name, "marked") == 0 || strcmp(name, "gone") == 0) &&
           tell_mask(&self, call, work);
}
