#include "engine/world.h"

#include "core/hash.h"
#include "engine/backends.h"
#include "engine/world_system.h"

#include <math.h>
#include <stdlib.h>

/* A desktop's watchdog resets a device that one submit holds for too long. */
#define BATCH_SECONDS 0.1
/* Until a batch has been timed: what a software driver takes for an element of a dispatch. */
#define GUESSED_ELEMENT_SECONDS 5e-8
enum { LONGEST_BATCH = 256 };

static uint64_t hash_lanes(uint64_t hash, const plan *source, lane_kind kind) {
    for (size_t i = 0; i < source->lane_count; i++)
        if (source->lanes[i].kind == kind)
            hash = hash_word(hash, lane_hash(&source->lanes[i]));
    return hash;
}

static uint32_t batch_for(double substep_seconds) {
    return (uint32_t)fmax(fmin(BATCH_SECONDS / substep_seconds, LONGEST_BATCH), 1);
}

static double guessed_substep_seconds(const world *source) {
    const schedule work = world_schedule(source);
    return schedule_mean_work(&work) * GUESSED_ELEMENT_SECONDS;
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
    return plan_check(&made->plan, why);
}

world *world_create(const scene *source, world_options options, failure *why) {
    world *made = allocate(1, sizeof *made, why);
    if (!made)
        return NULL;
    made->scene = source;
    made->math = options.device ? options.math : MATH_EXACT;
    fenv_t saved;
    os_default_float_mode(&saved);
    const bool built = build(made, why);
    fesetenv(&saved);
    if (!built || !backend_create(made, &options, why)) {
        world_destroy(made);
        return NULL;
    }
    made->constants_hash = hash_lanes(0, &made->plan, LANE_CONSTANT);
    world_mark_edited(made, plan_select(&made->plan, LANE_ANY_KIND));
    made->fits_batch = options.batch == 0;
    made->batch = options.batch ? options.batch : batch_for(guessed_substep_seconds(made));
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

static uint32_t at_most(uint32_t wanted, uint32_t limit) {
    return limit && limit < wanted ? limit : wanted;
}

uint32_t world_next_batch(const world *source, uint32_t wanted) {
    const world_system *coupled = world_system_of(source->scene);
    if (coupled)
        wanted = at_most(wanted, coupled->tick - source->substep % coupled->tick);
    return at_most(at_most(wanted, source->batch), source->scene->facts.longest_batch);
}

void world_set_substep(world *target, uint32_t substep) {
    target->substep = substep;
    for (size_t part = 0; part < target->scene->part_count; part++)
        target->parts[part]->substep = plan_part_substeps(&target->plan, part, substep);
}

/* Takes a part's events of those substeps of the whole, into its own list and into the whole's. */
static bool collect_from_part(world *target, size_t part, substep_range done, failure *why) {
    world *own = target->parts[part];
    const uint32_t first = plan_part_substeps(&target->plan, part, done.first);
    size_t next = own->events.count;
    bool good =
        events_collect(&own->events, &own->plan, (substep_range){first, own->substep - first}, why);
    for (uint32_t time = done.first + 1; good && next < own->events.count; next++) {
        event happened =
            world_system_event(world_system_of(target->scene), part, own->events.items[next]);
        while (plan_part_substeps(&target->plan, part, time) < happened.time)
            time++;
        happened.time = time;
        good = events_insert(&target->events, happened, why);
    }
    return good;
}

void world_retire(world *target) {
    for (size_t part = 0; part < scene_system_count(target->scene); part++)
        queue_retire(&world_part(target, part)->queue, world_part(target, part)->substep);
}

bool world_complete(world *target, uint32_t substeps, failure *why) {
    const substep_range done = {target->substep, substeps};
    world_set_substep(target, done.first + substeps);
    world_retire(target);
    bool good = faults_check(&target->plan, why) &&
                events_collect(&target->events, &target->plan, done, why);
    for (size_t part = 0; good && part < target->scene->part_count; part++)
        good = collect_from_part(target, part, done, why);
    const world_system *coupled = world_system_of(target->scene);
    const bool ends_tick = coupled && substeps && target->substep % coupled->tick == 0;
    return good && (!ends_tick || world_couple(target, why));
}

static bool run_batch(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why) {
    job work = {.download = lane_set_union(report_lanes(&target->plan),
                                           plan_select(&target->plan, fetched_kinds))};
    task *tasks = world_tasks(target, substeps, &work.task_count, why);
    work.tasks = tasks;
    const double start = os_seconds();
    const bool ran = tasks && world_execute(target, work, why);
    free(tasks);
    if (!ran)
        return false;
    /* Substeps differ in cost, so a short batch says little: grow by doubling at most. */
    if (target->fits_batch && substeps == target->batch) {
        const uint32_t fitting = batch_for((os_seconds() - start) / substeps);
        target->batch = fitting < 2 * substeps ? fitting : 2 * substeps;
    }
    return world_complete(target, substeps, why);
}

bool world_settle(world *target, failure *why) {
    (void)target, (void)why; /* every batch is waited for as it is run */
    return true;
}

bool world_is_done(const world *source) {
    return source->scene->ends_itself && done_after(&source->plan);
}

static bool step(world *target, uint32_t substeps, unsigned fetched_kinds, bool stops_when_done,
                 failure *why) {
    if (substeps > SCENE_MAX_SUBSTEPS - target->substep)
        return FAIL(why, FAILURE_INPUT, "that is past a world's limit of %d substeps",
                    SCENE_MAX_SUBSTEPS);
    do {
        const uint32_t first = target->substep, batch = world_next_batch(target, substeps);
        substeps -= batch;
        if (!run_batch(target, batch, substeps ? 0 : fetched_kinds, why))
            return false;
        if (stops_when_done && world_is_done(target)) {
            const uint32_t end = done_after(&target->plan);
            if (end < target->substep)
                target->substep = end > first ? end : first;
            return !substeps || run_batch(target, 0, fetched_kinds, why);
        }
    } while (substeps);
    return true;
}

bool world_advance(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why) {
    return step(target, substeps, fetched_kinds, false, why);
}

bool world_run(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why) {
    return step(target, substeps, fetched_kinds, true, why);
}

bool world_run_length(const scene *source, ref_options options, uint32_t *substeps, failure *why) {
    if (!source->ends_itself)
        return true;
    world *running = world_create(source, (world_options){.ref = options}, why);
    const bool good = running && world_run(running, *substeps, 0, why);
    if (good)
        *substeps = running->substep;
    world_destroy(running);
    return good;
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
