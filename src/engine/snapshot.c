#include "engine/snapshot.h"

#include <stdlib.h>

static void put_scene(text *body, const scene *source) {
    archive_put_text(body, BRISANCE_VERSION);
    archive_put_text(body, source->name);
    archive_put_tree(body, source->root);
    archive_put_word(body, (uint32_t)source->files.count);
    for (size_t i = 0; i < source->files.count; i++) {
        archive_put_text(body, source->files.items[i].name);
        archive_put_bytes(body, source->files.items[i].bytes, source->files.items[i].size);
    }
}

static void put_events(text *body, const event_list *events) {
    archive_put_bytes(body, events->items, events->count * sizeof *events->items);
}

static void put_queue(text *body, const queue *source) {
    for (size_t i = 0; i < source->count; i++) {
        const one_shot *next = &source->items[i];
        const stage *declared = source->plan->dispatches[next->dispatch].stage;
        archive_put_text(body, declared->name);
        archive_put_word(body, next->count);
        archive_put_word(body, next->during.first);
        archive_put_word(body, next->during.length);
        archive_put_bytes(body, next->arguments, declared->argument_bytes);
    }
    archive_put_text(body, "");
}

static void put_part(text *body, world *source, size_t part) {
    const world *own = world_part(source, part);
    archive_put_text(body, own->scene->system->name);
    archive_put_word(body, (uint32_t)own->scene->system->revision);
    for (const lane *next = own->plan.lanes; next < own->plan.lanes + own->plan.lane_count;
         next++) {
        if (next->kind != LANE_STATE)
            continue;
        archive_put_text(body, next->name);
        archive_put_word(body, next->count);
        archive_put_word(body, next->planes);
        archive_put_squeezed(body, next->data, lane_bytes(next));
    }
    archive_put_text(body, "");
    put_queue(body, &own->queue);
    put_events(body, &own->events);
}

bool snapshot_put(text *body, world *source, failure *why) {
    if (!world_fetch(source, LANE_STATE, why))
        return false;
    put_scene(body, source->scene);
    archive_put_hash(body, source->scene->identity);
    archive_put_word(body, source->substep);
    for (size_t part = 0; part < scene_system_count(source->scene); part++)
        put_part(body, source, part);
    if (source->scene->part_count)
        put_events(body, &source->events);
    archive_put_hash(body, world_hash(source));
    return true;
}

char *snapshot_make(world *source, size_t *size, failure *why) {
    text body = {0};
    char *file =
        snapshot_put(&body, source, why) ? archive_seal(SNAPSHOT_FORMAT, &body, size, why) : NULL;
    free(body.data);
    return file;
}

bool snapshot_save(world *source, const char *path, failure *why) {
    size_t size = 0;
    char *file = snapshot_make(source, &size, why);
    const bool good = file && os_write_file(path, file, size, why);
    free(file);
    return good;
}
