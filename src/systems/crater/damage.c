#include "systems/crater/damage.h"

#include <stdlib.h>
#include <string.h>

/* A chunk, as it was last reported. */
typedef struct {
    uint32_t flipped[CRATER_CHUNK_WORDS];
} chunk_mask;

typedef struct {
    uint32_t chunk, stamp;
} stamped_chunk;

/* The arrays follow it in one allocation, and have an item for each chunk. */
struct crater_listener {
    voxel_box chunks;
    chunk_mask *masks;
    uint32_t *stamps;
    stamped_chunk *struck;
    crater_memory_sink *changed;
    void *watcher;
};

crater_listener *crater_listen(const plan *state, failure *why) {
    const voxel bricks = crater_ledger_of(state)->bricks;
    const voxel_box chunks = {.max = {bricks.x / 2, bricks.y / 2, bricks.z / 2}};
    const size_t count = box_volume(chunks);
    const size_t each = sizeof(chunk_mask) + sizeof(uint32_t) + sizeof(stamped_chunk);
    crater_listener *self = allocate(1, sizeof *self + count * each, why);
    if (!self)
        return NULL;
    self->chunks = chunks;
    self->masks = (chunk_mask *)(self + 1);
    self->stamps = (uint32_t *)(self->masks + count);
    self->struck = (stamped_chunk *)(self->stamps + count);
    crater_report_damage(self, state, NULL, NULL);
    return self;
}

void *crater_listener_memory(const crater_listener *listener, size_t *bytes) {
    *bytes = (size_t)((char *)listener->struck - (char *)listener->masks);
    return listener->masks;
}

void crater_listener_watch(crater_listener *listener, crater_memory_sink *changed, void *context) {
    listener->changed = changed;
    listener->watcher = context;
}

static void remember(const crater_listener *listener, void *target, const void *source,
                     size_t bytes) {
    const size_t begin = (size_t)((char *)target - (char *)listener->masks);
    memcpy(target, source, bytes);
    if (listener->changed)
        listener->changed(listener->watcher, begin, begin + bytes);
}

/* Stamps wrap round. */
static int by_stamp(const void *left, const void *right) {
    const uint32_t later =
        ((const stamped_chunk *)left)->stamp - ((const stamped_chunk *)right)->stamp;
    return later > INT32_MAX ? -1 : later > 0;
}

static void list_places(const chunk_mask *before, const chunk_mask *now, crater_damage *damage) {
    enum { SIDE = CRATER_CHUNK_SIDE };
    const voxel_grid layout = {.bricks = {2, 2, 2}}; /* a chunk's mask is that of a small world */
    damage->count = 0;
    for (int cell = 0; cell < CRATER_CHUNK_VOXELS; cell++) {
        const size_t spot =
            grid_place(&layout, (voxel){cell % SIDE, cell / SIDE % SIDE, cell / (SIDE * SIDE)});
        if (mask_has(before->flipped, spot) != mask_has(now->flipped, spot))
            damage->places[damage->count++] = (uint16_t)cell;
    }
}

lane_set crater_damage_lanes(const plan *state) {
    lane_set read = {0};
    lane_set_add(&read, (size_t)(plan_find_lane(state, "crater.stamps") - state->lanes));
    lane_set_add(&read, (size_t)(plan_find_lane(state, "crater.flipped") - state->lanes));
    return read;
}

void crater_report_damage(crater_listener *listener, const plan *state, crater_damage_sink *sink,
                          void *context) {
    const uint32_t *stamps = plan_values(state, "crater.stamps", 0);
    const chunk_mask *masks = plan_values(state, "crater.flipped", 0);
    const size_t chunk_count = box_volume(listener->chunks);
    size_t count = 0;
    for (uint32_t chunk = 0; chunk < chunk_count; chunk++) {
        if (stamps[chunk] == listener->stamps[chunk])
            continue;
        if (memcmp(&masks[chunk], &listener->masks[chunk], sizeof *masks) != 0)
            listener->struck[count++] = (stamped_chunk){chunk, stamps[chunk]};
        remember(listener, &listener->stamps[chunk], &stamps[chunk], sizeof *stamps);
    }
    qsort(listener->struck, count, sizeof *listener->struck, by_stamp);
    const voxel sides = listener->chunks.max;
    for (size_t i = 0; i < count; i++) {
        const int chunk = (int)listener->struck[i].chunk;
        if (sink) {
            crater_damage damage = {
                .chunk = {chunk % sides.x, chunk / sides.x / sides.z, chunk / sides.x % sides.z}};
            list_places(&listener->masks[chunk], &masks[chunk], &damage);
            sink(context, &damage);
        }
        remember(listener, &listener->masks[chunk], &masks[chunk], sizeof *masks);
    }
}
