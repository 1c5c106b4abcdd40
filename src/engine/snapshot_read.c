#include "engine/snapshot.h"

#include "engine/world_system.h"

#include <math.h>
#include <stdlib.h>

bool snapshot_damaged(const char *path, failure *why) {
    return FAIL(why, FAILURE_INPUT, "%s: damaged: its checksum holds, but its fields do not", path);
}

static bool take_file(cursor *body, attachments *files, failure *why) {
    attachment added = {.name = archive_take_text(body, why)};
    const cursor bytes = archive_take_bytes(body);
    body->overran |= files->count == MAX_ATTACHMENTS;
    added.size = bytes.left;
    added.bytes = added.name && !body->overran ? allocate(added.size + 1, 1, why) : NULL;
    if (added.bytes)
        memcpy(added.bytes, bytes.at, added.size);
    return attachments_add(files, added, why);
}

scene *snapshot_take_scene(cursor *body, const char *path, failure *why) {
    archive_take_bytes(body); /* the version that wrote it, for people */
    char *name = archive_take_text(body, why);
    scene *loaded = name ? scene_create(path, why) : NULL;
    if (loaded)
        loaded->root = archive_take_tree(body, loaded->origins.names[0], why);
    bool good = loaded && loaded->root;
    for (uint32_t left = good ? archive_take_word(body) : 0; good && left; left--)
        good = take_file(body, &loaded->files, why);
    good = body->overran ? snapshot_damaged(path, why) : good && scene_interpret(loaded, name, why);
    free(name);
    if (good)
        return loaded;
    scene_destroy(loaded);
    return NULL;
}

static bool take_events(cursor *body, world *target, failure *why) {
    cursor all = archive_take_bytes(body);
    for (uint32_t last = 0; all.left && !body->overran;) {
        const cursor bytes = cursor_take(&all, sizeof(event));
        event next = {0};
        memcpy(&next, bytes.at, bytes.left);
        body->overran |= all.overran || next.time < last || next.time > target->substep ||
                         !isfinite(next.x + next.y + next.z + next.value);
        last = next.time;
        if (!body->overran && !events_insert(&target->events, next, why))
            return false;
    }
    return true;
}

static const dispatch *template_named(const plan *source, cursor name) {
    for (const dispatch *next = source->dispatches;
         next < source->dispatches + source->dispatch_count; next++)
        if (!next->period && cursor_is(name, next->stage->name))
            return next;
    return NULL;
}

static void take_queue(cursor *body, queue *target) {
    target->count = 0;
    for (cursor name; (name = archive_take_bytes(body)).left;) {
        const dispatch *model = template_named(target->plan, name);
        const uint32_t count = archive_take_word(body), first = archive_take_word(body),
                       length = archive_take_word(body);
        uint32_t arguments[STAGE_MAX_ARGUMENT_WORDS];
        body->overran |= !model || count > model->count || first > UINT32_MAX - length;
        if (!model)
            return;
        archive_take_exactly(body, arguments, model->stage->argument_bytes);
        if (body->overran)
            return;
        if (length)
            queue_add_during(target, model->stage, count, arguments,
                             (substep_range){first, length});
        else
            queue_add(target, model->stage, count, arguments, first);
    }
}

static const lane *state_lane_named(const plan *source, cursor name) {
    for (const lane *next = source->lanes; next < source->lanes + source->lane_count; next++)
        if (next->kind == LANE_STATE && cursor_is(name, next->name))
            return next;
    return NULL;
}

/* Lanes go by name, so one that a later revision has added keeps its first values. */
static bool take_lanes(cursor *body, const plan *target, failure *why) {
    for (cursor name; (name = archive_take_bytes(body)).left;) {
        const lane *found = state_lane_named(target, name);
        const uint32_t count = archive_take_word(body), planes = archive_take_word(body);
        body->overran |= !found || count != found->count || planes != found->planes;
        if (body->overran || !found)
            break;
        if (!archive_take_squeezed(body, found->data, lane_bytes(found), why))
            return false;
    }
    return true;
}

static bool take_part(cursor *body, const char *path, world *whole, size_t part, failure *why) {
    world *own = world_part(whole, part);
    const system_kind *system = own->scene->system;
    const bool named = cursor_is(archive_take_bytes(body), system->name);
    const uint32_t revision = archive_take_word(body), ours = (uint32_t)system->revision;
    if (!named || body->overran)
        return snapshot_damaged(path, why);
    if (revision > ours)
        return FAIL(
            why, FAILURE_INPUT,
            "%s: saved by a later Brisance, with %s's model revision %u; this one reads up to %u",
            path, system->name, revision, ours);
    whole->from_earlier_model |= revision < ours;
    if (!take_lanes(body, &own->plan, why))
        return false;
    take_queue(body, &own->queue);
    if (body->overran && revision < ours)
        return FAIL(
            why, FAILURE_INPUT,
            "%s: its lanes or queued dispatches, of %s's model revision %u, do not fit revision %u",
            path, system->name, revision, ours);
    return queue_check(&own->queue, why) && take_events(body, own, why);
}

static bool is_copy_of(const world *whole, size_t part, size_t index, const event *copy) {
    const event_list *own = &whole->parts[part]->events;
    if (index == own->count)
        return false;
    const event *next = &own->items[index];
    return next->time <= plan_part_substeps(&whole->plan, part, copy->time) &&
           next->object == copy->object && next->x == copy->x && next->y == copy->y &&
           next->z == copy->z && next->value == copy->value;
}

/* The whole numbers its parts' kinds of event in a row, so a release that gives one part a further
 * kind moves the rest. Each event therefore takes its kind from its part's own copy. */
static void renumber_events(world *whole) {
    const world_system *coupled = world_system_of(whole->scene);
    const size_t parts = whole->scene->part_count;
    size_t next[PLAN_MAX_PARTS] = {0};
    for (event *copy = whole->events.items;
         copy && copy < whole->events.items + whole->events.count; copy++) {
        size_t part = 0;
        while (part < parts && !is_copy_of(whole, part, next[part], copy))
            part++;
        copy->kind = coupled->first_kind[part] +
                     (part < parts ? whole->parts[part]->events.items[next[part]++].kind : 0);
    }
}

static bool take_state(cursor *body, const char *path, world *target, failure *why) {
    const scene *source = target->scene;
    const uint32_t substep = archive_take_word(body);
    body->overran |= substep > SCENE_MAX_SUBSTEPS;
    world_set_substep(target, body->overran ? 0 : substep);
    for (size_t part = 0; part < scene_system_count(source); part++)
        if (!take_part(body, path, target, part, why))
            return false;
    if (source->part_count && !take_events(body, target, why))
        return false;
    if (source->part_count)
        renumber_events(target);
    /* The hash takes in the constant lanes, which another revision may build otherwise. */
    const bool agrees = archive_take_hash(body) == world_hash(target) || target->from_earlier_model;
    return (agrees && !body->overran) || snapshot_damaged(path, why);
}

world *snapshot_take_world(cursor *body, const char *path, const scene *source,
                           world_options options, failure *why) {
    if (archive_take_hash(body) != source->identity) {
        failure_set(why, FAILURE_INPUT,
                    "%s: saved from another scene than this %s; only the duration may differ", path,
                    source->name);
        return NULL;
    }
    world *made = world_create(source, options, why);
    if (made && take_state(body, path, made, why))
        return made;
    world_destroy(made);
    return NULL;
}
