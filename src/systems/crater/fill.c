/* The fill command: the host paints the blocks' lanes, and a stage forgets what had gone there. */
#include "systems/crater/blocks.h"

#include <stdlib.h>
#include <string.h>

/* The block states that a command's cells name. */
typedef struct {
    const crater_scene *crater;
    const plan *state;
    uint32_t *ids;   /* for each entry of the command's list: its block plus 1, once it is known */
    name_list fresh; /* those that the world has not met, whose ids follow all others */
} palette;

static size_t known_count(const palette *self) {
    return self->crater->grid.names.count + crater_ledger_of(self->state)->added_count;
}

static size_t find_name(const palette *self, const char *name) {
    const json_t *of_scene = json_object_get(self->crater->grid.ids, name);
    if (of_scene)
        return (size_t)json_integer_value(of_scene);
    const size_t first = self->crater->grid.names.count, known = known_count(self);
    const char *added = plan_values(self->state, "crater.names", 0);
    size_t block = first;
    while (block < known + self->fresh.count &&
           strcmp(name, block < known ? added + (block - first) * CRATER_ADDED_NAME_SIZE
                                      : self->fresh.names[block - known]) != 0)
        block++;
    return block;
}

static bool look_up(palette *self, const node *list, size_t entry, failure *why) {
    const node *given = list->children[entry];
    full_name full;
    if (!grid_full_name(given->type == NODE_SCALAR ? given->text : "", &full, why)) {
        const failure cause = *why;
        return FAIL(why, FAILURE_INPUT, "fill: entry %zu: %s", entry, cause.message);
    }
    const size_t block = find_name(self, full.name);
    self->ids[entry] = (uint32_t)block + 1;
    if (block < known_count(self) + self->fresh.count)
        return true;
    if (strlen(full.name) >= CRATER_ADDED_NAME_SIZE)
        return FAIL(why, FAILURE_INPUT,
                    "fill: entry %zu: a new block's full name may have up to %d characters", entry,
                    CRATER_ADDED_NAME_SIZE - 1);
    if (block == self->crater->grid.names.count + (size_t)self->crater->spare_states)
        return FAIL(why, FAILURE_INPUT,
                    "fill: no room for the block state %s; crater.spare_states is %d", full.name,
                    self->crater->spare_states);
    return name_list_add(&self->fresh, full.name, strlen(full.name), why);
}

/* A command's cells go by x, then y, then z, and a grid's blocks by x, then z, then y. */
static bool translate(palette *self, const command *given, block_id *blocks, failure *why) {
    const voxel_box box = {.max = voxel_from(given->size)};
    const voxel_box turned = {.max = {box.max.x, box.max.z, box.max.y}};
    FOR_EACH_VOXEL (at, box) {
        const uint16_t cell = given->cells[box_index(turned, (voxel){at.x, at.z, at.y})];
        if (!self->ids[cell] && !look_up(self, given->keys, cell, why))
            return false;
        *blocks++ = (block_id)(self->ids[cell] - 1);
    }
    return true;
}

/* What such a blast met would depend on how far it had got, and so on the budget. */
static bool check_no_blast_at_work(const queue *pending, uint32_t substep, voxel_box box,
                                   failure *why) {
    for (size_t i = pending->count; i-- > 0;) {
        const crater_slice blast = crater_slice_of(&pending->items[i]);
        const substep_range during = pending->items[i].during;
        const voxel burst = {blast.burst.x, blast.burst.y, blast.burst.z};
        if (blast.due < substep && crater_reaches(burst, blast.radius, box))
            return FAIL(why, FAILURE_INPUT,
                        "fill: the blast at (%d, %d, %d) reaches the box; try again when it has "
                        "ended, in %u substeps",
                        burst.x, burst.y, burst.z, during.first + during.length - substep);
    }
    return true;
}

static bool check_capacity(const palette *self, voxel_box box, const block_id *blocks,
                           failure *why) {
    const crater_scene *crater = self->crater;
    const voxel_grid grid = crater_blocks(crater, self->state);
    const size_t needed = grid_bricks_needed(&grid, box, blocks);
    const size_t left = crater->grid.mixed_count + (size_t)crater->spare_bricks - grid.mixed_count;
    if (needed <= left)
        return true;
    if (grid.mixed_count + needed > GRID_MAX_MIXED)
        return FAIL(why, FAILURE_INPUT, "fill: %zu bricks would mix blocks; a world holds up to %d",
                    grid.mixed_count + needed, GRID_MAX_MIXED);
    return FAIL(why, FAILURE_INPUT,
                "fill: %zu more bricks would mix blocks, and crater.spare_bricks has %zu of %d "
                "left; this fill needs it to be %zu, and this world can use up to %zu",
                needed, left, crater->spare_bricks, (size_t)crater->spare_bricks + needed - left,
                crater_most_spare_bricks(&crater->grid));
}

/* Uploads a lane of a word a brick, from the first brick of a box to its last. */
static void upload_span(queue *target, const uint32_t *words, const voxel_grid *grid,
                        voxel_box bricks) {
    const voxel_box all = {.max = grid->bricks};
    const size_t first = box_index(all, bricks.min),
                 last =
                     box_index(all, (voxel){bricks.max.x - 1, bricks.max.y - 1, bricks.max.z - 1});
    queue_upload(target, words + first, (last + 1 - first) * sizeof *words);
}

static void upload_mixed(queue *target, const voxel_grid *grid, voxel_box bricks) {
    const voxel_box all = {.max = grid->bricks};
    FOR_EACH_VOXEL (at, bricks) {
        const uint32_t entry = grid->entries[box_index(all, at)];
        if (entry >= GRID_MIXED)
            queue_upload(target, &grid->mixed[entry - GRID_MIXED], sizeof *grid->mixed);
    }
}

static bool commit(const palette *self, queue *target, voxel_box box, const block_id *blocks,
                   failure *why) {
    crater_ledger *ledger = QUEUE_EDIT(target, crater_ledger, "crater.ledger", 0);
    for (size_t i = 0; i < self->fresh.count; i++) {
        const char *name = self->fresh.names[i];
        *QUEUE_EDIT(target, uint32_t, "crater.traits", known_count(self)) =
            crater_block_traits(self->crater, name);
        memcpy(queue_edit(target, "crater.names", ledger->added_count++, CRATER_ADDED_NAME_SIZE),
               name, strlen(name) + 1);
    }
    voxel_grid grid = crater_blocks(self->crater, target->plan);
    const voxel_box bricks = grid_bricks_of(&grid, box);
    const bool good = grid_copy_in(&grid, box, blocks, why);
    ledger->mixed_count = (uint32_t)grid.mixed_count;
    uint32_t *clearances = plan_values(target->plan, "crater.clearances", 0);
    upload_span(target, clearances, &grid, crater_update_clearances(clearances, &grid, bricks));
    upload_span(target, grid.entries, &grid, bricks);
    upload_mixed(target, &grid, bricks);
    return good;
}

static bool find_box(const voxel_grid *grid, const command *given, voxel_box *box, failure *why) {
    const int32_t *corner = given->corner, *size = given->size;
    const int sides[] = {grid->size.x, grid->size.y, grid->size.z};
    for (size_t axis = 0; axis < COUNT_OF(sides); axis++)
        if (corner[axis] >= sides[axis] || corner[axis] <= -size[axis])
            return FAIL(why, FAILURE_INPUT,
                        "fill: the box at (%d, %d, %d) lies outside the world's %d x %d x %d",
                        corner[0], corner[1], corner[2], sides[0], sides[1], sides[2]);
    *box = (voxel_box){voxel_from(corner),
                       {corner[0] + size[0], corner[1] + size[1], corner[2] + size[2]}};
    return true;
}

bool crater_fill(const crater_scene *crater, queue *target, uint32_t substep, const command *given,
                 failure *why) {
    voxel_box box;
    if (!find_box(&crater->grid, given, &box, why) ||
        !check_no_blast_at_work(target, substep, box_overlap(box, grid_box(&crater->grid)), why))
        return false;
    palette states = {crater, target->plan,
                      .ids = allocate(given->keys->count, sizeof *states.ids, why)};
    block_id *blocks = allocate(box_volume(box), sizeof *blocks, why);
    bool good = states.ids && blocks && translate(&states, given, blocks, why) &&
                check_capacity(&states, box, blocks, why);
    if (good)
        crater_enqueue_repair_now(crater, target, substep, box);
    good = good && queue_check(target, why) && commit(&states, target, box, blocks, why);
    name_list_release(&states.fresh);
    free(states.ids);
    free(blocks);
    return good;
}
