#include "systems/crater/chunks.h"

bool crater_fill_chunk(crater_scene *crater, voxel chunk,
                       const block_id blocks[CRATER_CHUNK_VOXELS], failure *why) {
    const voxel bricks = crater->grid.bricks, chunks = {bricks.x / 2, bricks.y / 2, bricks.z / 2};
    if (!box_holds((voxel_box){.max = chunks}, chunk))
        return FAIL(why, FAILURE_INPUT, "chunk (%d, %d, %d) is outside the world's %d x %d x %d",
                    chunk.x, chunk.y, chunk.z, chunks.x, chunks.y, chunks.z);
    for (size_t i = 0; i < CRATER_CHUNK_VOXELS; i++)
        if (blocks[i] >= crater->grid.names.count)
            return FAIL(why, FAILURE_INPUT, "block %d has no name; the world's go up to %zu",
                        blocks[i], crater->grid.names.count - 1);
    return grid_copy_in(&crater->grid, box_of_cube(chunk, CRATER_CHUNK_SIDE), blocks, why);
}

static size_t first_released_in(const word_list *substeps, uint32_t substep) {
    size_t low = 0, high = substeps->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (substeps->items[middle] < substep)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void read_damage(uint32_t listed, const uint32_t *mask, crater_damage *damage) {
    const voxel_grid layout = {.bricks = {2, 2, 2}}; /* the outbox has a chunk as a small world */
    const voxel_box whole = box_of_cube((voxel){0}, CRATER_CHUNK_SIDE);
    damage->chunk = (voxel){(int)(listed & CRATER_AXIS_MASK),
                            (int)(listed >> CRATER_AXIS_BITS & CRATER_AXIS_MASK),
                            (int)(listed >> 2 * CRATER_AXIS_BITS)};
    damage->count = 0;
    FOR_EACH_VOXEL (at, whole)
        if (mask_has(mask, grid_place(&layout, at)))
            damage->places[damage->count++] = (uint16_t)box_index(whole, at);
}

void crater_report_damage(const crater_scene *crater, const plan *state, uint32_t substep,
                          crater_damage_sink *sink, void *context) {
    const crater_schedule *schedule = &crater->schedule;
    const uint32_t *outbox = plan_values(state, "crater.outbox", 0);
    const size_t end = first_released_in(&schedule->released_in, substep + 1);
    for (size_t i = first_released_in(&schedule->released_in, substep); i < end; i++) {
        crater_damage damage;
        read_damage(schedule->chunks.items[i],
                    outbox + i % schedule->outbox_chunks * CRATER_CHUNK_WORDS, &damage);
        if (damage.count)
            sink(context, &damage);
    }
}
