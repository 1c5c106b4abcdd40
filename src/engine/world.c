#include "engine/world.h"

#include "core/hash.h"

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

static double guessed_substep_seconds(const plan *source) {
    return plan_mean_work(source) * GUESSED_ELEMENT_SECONDS;
}

world *world_create(const scene *source, world_options options, failure *why) {
    world *made = allocate(1, sizeof *made, why);
    if (!made)
        return NULL;
    made->scene = source;
    fenv_t saved;
    os_default_float_mode(&saved);
    const bool built = source->system->build(source->setup, &made->plan, why);
    fesetenv(&saved);
    if (built)
        made->backend = options.device ? gpu_backend_create(options.device, &made->plan,
                                                            options.math, NULL, why)
                                       : ref_backend_create(&made->plan, options.ref, why);
    if (!made->backend) {
        world_destroy(made);
        return NULL;
    }
    made->constants_hash = hash_lanes(0, &made->plan, LANE_CONSTANT);
    made->plan.edited = plan_select(&made->plan, LANE_ANY_KIND);
    made->fits_batch = options.batch == 0;
    made->batch = options.batch ? options.batch : batch_for(guessed_substep_seconds(&made->plan));
    return made;
}

void world_destroy(world *target) {
    if (!target)
        return;
    if (target->backend)
        target->backend->destroy(target->backend);
    plan_release(&target->plan);
    free(target->events.items);
    free(target);
}

bool world_execute(world *target, job work, failure *why) {
    work.upload = target->plan.edited;
    target->plan.edited = (lane_set){0};
    return plan_check(&target->plan, why) && target->backend->execute(target->backend, &work, why);
}

uint32_t world_next_batch(const world *source, uint32_t wanted) {
    const uint32_t longest = source->scene->facts.longest_batch;
    const uint32_t batch = longest && longest < source->batch ? longest : source->batch;
    return wanted < batch ? wanted : batch;
}

bool world_complete(world *target, uint32_t substeps, failure *why) {
    const substep_range done = {target->substep, substeps};
    target->substep += substeps;
    plan_retire(&target->plan, target->substep);
    return faults_check(&target->plan, why) &&
           events_collect(&target->events, &target->plan, done, why);
}

static bool run_batch(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why) {
    job work = {.download = lane_set_union(report_lanes(&target->plan),
                                           plan_select(&target->plan, fetched_kinds))};
    task *tasks = plan_tasks(&target->plan, target->substep, substeps, &work.task_count, why);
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

bool world_advance(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why) {
    do {
        const uint32_t batch = world_next_batch(target, substeps);
        substeps -= batch;
        if (!run_batch(target, batch, substeps ? 0 : fetched_kinds, why))
            return false;
    } while (substeps);
    return true;
}

bool world_is_done(const world *source) {
    return source->scene->ends_itself && done_after(&source->plan);
}

bool world_run(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why) {
    do {
        const uint32_t first = target->substep, batch = world_next_batch(target, substeps);
        substeps -= batch;
        if (!run_batch(target, batch, substeps ? 0 : fetched_kinds, why))
            return false;
        if (world_is_done(target)) {
            const uint32_t end = done_after(&target->plan);
            if (end < target->substep)
                target->substep = end > first ? end : first;
            return !substeps || run_batch(target, 0, fetched_kinds, why);
        }
    } while (substeps);
    return true;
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

bool world_order(world *target, command *given, failure *why) {
    const scene *source = target->scene;
    if (!plan_check(&target->plan, why) || !command_check(given, why))
        return false;
    if (!source->system->obey)
        return command_refuse(source->system->name, given, why);
    const size_t count = target->plan.dispatch_count;
    fenv_t saved;
    os_default_float_mode(&saved);
    const bool good =
        source->system->obey(source->setup, &target->plan, target->substep, given, why) &&
        plan_check(&target->plan, why);
    fesetenv(&saved);
    if (!good) {
        target->plan.dispatch_count = count;
        target->plan.trouble.code = FAILURE_NONE;
    }
    return good;
}

bool world_command(world *target, command *given, failure *why) {
    plan *own = &target->plan;
    /* Orders that are already due go first, lest a refusal of theirs be taken for this one's. */
    if (!world_advance(target, 0, 0, why) || !world_order(target, given, why))
        return false;
    if (own->refusal_count)
        *(uint32_t *)plan_edit(own, "refusal", 0) = 0;
    return world_advance(target, 0, 0, why) && refusal_check(own, why);
}

void world_adopt(world *target, const world *source, unsigned kinds) {
    plan_copy_lanes(&target->plan, &source->plan, plan_select(&source->plan, kinds));
    plan_copy_orders(&target->plan, &source->plan);
    target->substep = source->substep;
    while (target->events.count &&
           target->events.items[target->events.count - 1].time > source->substep)
        target->events.count--;
}

uint64_t world_hash(const world *source) {
    return hash_lanes(source->constants_hash, &source->plan, LANE_STATE);
}
