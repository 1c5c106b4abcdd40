#include "engine/world.h"

#include "core/hash.h"
#include "engine/backends.h"
#include "engine/ground.h"

#include <stdlib.h>

static uint64_t hash_lanes(uint64_t hash, const plan *source, lane_kind kind) {
    for (size_t i = 0; i < source->lane_count; i++)
        if (source->lanes[i].kind == kind)
            hash = hash_word(hash, lane_hash(&source->lanes[i]));
    return hash;
}

static bool build(world *made, failure *why) {
    const scene *source = made->scene;
    made->queue.plan = &made->plan;
    if (!source->part_count)
        return source->system->build(source->setup, &made->plan, &made->queue, why);
    for (size_t part = 0; part < source->part_count; part++) {
        world *own = made->parts[part] = allocate(1, sizeof *own, why);
        if (!own)
            return false;
        own->scene = source->parts[part];
        if (!build(own, why))
            return false;
        plan_join(&made->plan, &own->plan, own->scene->system->name, own->scene->facts.substep);
    }
    ground_bind(source, &made->plan);
    return plan_check(&made->plan, why);
}

world *world_create(const scene *source, world_options options, failure *why) {
    world *made = allocate(1, sizeof *made, why);
    if (!made)
        return NULL;
    made->scene = source;
    made->math = options.device ? options.math : MATH_EXACT;
    os_float_mode saved;
    os_default_float_mode(&saved);
    const bool built = build(made, why);
    os_restore_float_mode(&saved);
    if (!built || !backend_create(made, &options, why)) {
        world_destroy(made);
        return NULL;
    }
    made->constants_hash = hash_lanes(0, &made->plan, LANE_CONSTANT);
    world_mark_edited(made, plan_select(&made->plan, LANE_ANY_KIND));
    made->fits_batch = options.batch == 0;
    made->batch = options.batch ? options.batch : BATCH_MOST_SUBSTEPS;
    made->pace =
        batch_pace_for(&made->plan, options.device ? gpu_device_description(options.device) : NULL);
    return made;
}

void world_destroy(world *target) {
    if (!target)
        return;
    if (target->backend)
        target->backend->destroy(target->backend);
    form_destroy(target->form);
    queue_release(&target->queue);
    plan_release(&target->plan);
    for (size_t part = 0; part < PLAN_MAX_PARTS; part++)
        world_destroy(target->parts[part]);
    free(target->events.items);
    free(target);
}

schedule world_schedule(const world *source) {
    schedule made = {&source->plan, {&source->queue}};
    for (size_t part = 0; part < source->scene->part_count; part++)
        made.queues[part] = &source->parts[part]->queue;
    return made;
}

task *world_tasks(const world *source, uint32_t substeps, size_t *count, failure *why) {
    const schedule work = world_schedule(source);
    return schedule_tasks(&work, (substep_range){source->substep, substeps}, count, why);
}

void world_mark_edited(world *target, lane_set edited) {
    target->queue.edited_lanes = lane_set_union(target->queue.edited_lanes, edited);
}

/* Moves a part's edits into a job, under the whole's numbers for its lanes. */
static void take_edits(world *whole, size_t part, job *work, lane_range *edits) {
    queue *own = &world_part(whole, part)->queue;
    const bool has_parts = whole->scene->part_count > 0;
    work->upload = lane_set_union(work->upload,
                                  has_parts ? plan_part_lanes(&whole->plan, part, own->edited_lanes)
                                            : own->edited_lanes);
    for (size_t i = 0; i < own->edited_count; i++) {
        edits[work->edit_count] = own->edited[i];
        edits[work->edit_count++].lane += has_parts ? whole->plan.parts[part].first_lane : 0;
    }
    own->edited_lanes = (lane_set){0};
    own->edited_count = 0;
}

bool world_execute(world *target, job work, failure *why) {
    if (target->running_count && !work.detached)
        return FAIL(why, FAILURE_INTERNAL, "a job was given to a world that is not settled");
    lane_range edits[PLAN_MAX_PARTS * QUEUE_MAX_UPLOADS];
    work.edits = edits;
    work.upload = target->queue.edited_lanes;
    target->queue.edited_lanes = (lane_set){0};
    for (size_t part = 0; part < scene_system_count(target->scene); part++) {
        if (!queue_check(&world_part(target, part)->queue, why))
            return false;
        take_edits(target, part, &work, edits);
    }
    if (target->observe)
        target->observe(target->observer, &work);
    const bool is_empty = !work.task_count && !work.edit_count && lane_set_is_empty(&work.upload);
    return queue_check(&target->queue, why) &&
           ((work.deferred && is_empty) || form_execute(target->form, target->backend, work, why));
}

bool world_fetch(world *target, unsigned kinds, failure *why) {
    return world_execute(target, (job){.download = plan_select(&target->plan, kinds)}, why);
}

void world_set_substep(world *target, uint32_t substep) {
    target->substep = substep;
    for (size_t part = 0; part < target->scene->part_count; part++)
        target->parts[part]->substep = plan_part_substeps(&target->plan, part, substep);
}

void world_retire(world *target) {
    for (size_t part = 0; part < scene_system_count(target->scene); part++)
        queue_retire(&world_part(target, part)->queue, world_part(target, part)->substep);
}

static void copy_host_state(world *target, const world *source) {
    queue_copy(&target->queue, &source->queue);
    target->events.count = 0;
    for (size_t i = 0; i < source->events.count; i++)
        events_insert(&target->events, source->events.items[i], &target->queue.trouble);
    for (size_t part = 0; part < source->scene->part_count; part++)
        copy_host_state(target->parts[part], source->parts[part]);
}

void world_adopt(world *target, const world *source, unsigned kinds) {
    const lane_set chosen = plan_select(&source->plan, kinds);
    plan_copy_lanes(&target->plan, &source->plan, chosen);
    world_mark_edited(target, chosen);
    world_set_substep(target, source->substep);
    copy_host_state(target, source);
}

uint64_t world_hash(const world *source) {
    return hash_lanes(source->constants_hash, &source->plan, LANE_STATE);
}
