/* Stepping a world in batches. On a device the next batch is recorded while one runs. The clock and
 * the queues move as a batch is sent; its events and faults are booked when it has ended. */
#include "engine/world.h"
#include "engine/world_system.h"

#include <stdlib.h>
#include <string.h>

static uint32_t at_most(uint32_t wanted, uint32_t limit) {
    return limit && limit < wanted ? limit : wanted;
}

uint32_t world_next_batch(const world *source, uint32_t wanted) {
    const world_system *coupled = world_system_of(source->scene);
    if (coupled)
        wanted = at_most(wanted, coupled->tick - source->substep % coupled->tick);
    wanted = at_most(at_most(wanted, source->batch), source->scene->facts.longest_batch);
    const schedule due = world_schedule(source);
    return source->fits_batch
               ? batch_fit(&source->pace, &due, (substep_range){source->substep, wanted})
               : wanted;
}

/* Takes a part's events of those substeps of the whole, into its own list and into the whole's. */
static bool collect_from_part(world *target, size_t part, substep_range done, failure *why) {
    world *own = target->parts[part];
    const uint32_t first = plan_part_substeps(&target->plan, part, done.first),
                   end = plan_part_substeps(&target->plan, part, done.first + done.length);
    size_t next = own->events.count;
    bool good = events_collect(&own->events, &own->plan, (substep_range){first, end - first}, why);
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

/* Then the systems are coupled, and no later batch can be listed before that. */
static bool ends_tick(const world *source, substep_range done) {
    const world_system *coupled = world_system_of(source->scene);
    return coupled && done.length && (done.first + done.length) % coupled->tick == 0;
}

static substep_range move_clock(world *target, uint32_t substeps) {
    const substep_range passed = {target->substep, substeps};
    world_set_substep(target, passed.first + substeps);
    world_retire(target);
    return passed;
}

static bool book(world *target, substep_range done, failure *why) {
    bool good = faults_check(&target->plan, why) &&
                events_collect(&target->events, &target->plan, done, why);
    for (size_t part = 0; good && part < target->scene->part_count; part++)
        good = collect_from_part(target, part, done, why);
    return good && (!ends_tick(target, done) || world_couple(target, why));
}

bool world_complete(world *target, uint32_t substeps, failure *why) {
    return book(target, move_clock(target, substeps), why);
}

static running_batch batch_of(const world *source, uint32_t substeps) {
    const schedule due = world_schedule(source);
    const substep_range during = {source->substep, substeps};
    return (running_batch){during, batch_work(&source->pace, &due, during), os_seconds()};
}

static bool execute_batch(world *target, uint32_t substeps, job work, failure *why) {
    work.download = lane_set_union(work.download, report_lanes(&target->plan));
    task *tasks = world_tasks(target, substeps, &work.task_count, why);
    work.tasks = tasks;
    const bool good = tasks && world_execute(target, work, why);
    free(tasks);
    return good;
}

static bool run_batch(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why) {
    const running_batch own = batch_of(target, substeps);
    if (!execute_batch(target, substeps,
                       (job){.download = plan_select(&target->plan, fetched_kinds)}, why))
        return false;
    if (substeps)
        batch_note_time(&target->pace, own.work, os_seconds() - own.start);
    return world_complete(target, substeps, why);
}

/* After a failure: what was sent meanwhile runs out, and is not booked. */
static bool abandon_running(world *target) {
    failure ignored;
    for (bool ended = false; target->running_count; target->running_count--)
        target->backend->collect(target->backend, true, &ended, &ignored);
    return false;
}

/* Only a caller that has done nothing but step since a batch was sent can tell how long it took. */
typedef enum { POLL, WAIT, WAIT_AND_TIME } wait_mode;

/* Books the oldest batches until so many are left, or one is found running. */
static bool book_running(world *target, size_t left, wait_mode mode, failure *why) {
    while (target->running_count > left) {
        bool ended = false;
        if (!target->backend->collect(target->backend, mode != POLL, &ended, why)) {
            target->running_count--;
            return abandon_running(target);
        }
        if (!ended)
            break;
        const running_batch oldest = target->running[0];
        memmove(target->running, target->running + 1, --target->running_count * sizeof oldest);
        if (mode == WAIT_AND_TIME) {
            const double now = os_seconds();
            batch_note_time(&target->pace, oldest.work, now - oldest.start);
            target->running[0].start = now; /* the next has been waiting its turn */
        }
        if (!book(target, oldest.during, why))
            return abandon_running(target);
    }
    return true;
}

/* Sends batches, and never has more than `depth` of them running. */
static bool send_batches(world *target, uint32_t substeps, size_t depth, wait_mode mode,
                         failure *why) {
    while (substeps) {
        const size_t count = target->running_count;
        const bool couples = count && ends_tick(target, target->running[count - 1].during);
        if (!book_running(target, couples ? 0 : depth - 1, mode, why))
            return false;
        const running_batch next = batch_of(target, world_next_batch(target, substeps));
        if (!execute_batch(target, next.during.length, (job){.detached = true}, why))
            return abandon_running(target);
        target->running[target->running_count++] = next;
        move_clock(target, next.during.length);
        substeps -= next.during.length;
    }
    return true;
}

bool world_settle(world *target, failure *why) {
    return book_running(target, 0, WAIT, why);
}

bool world_poll(world *target, failure *why) {
    return book_running(target, 0, POLL, why);
}

static bool check_length(const world *source, uint32_t substeps, failure *why) {
    return substeps <= SCENE_MAX_SUBSTEPS - source->substep ||
           FAIL(why, FAILURE_INPUT, "that is past a world's limit of %d substeps",
                SCENE_MAX_SUBSTEPS);
}

/* It lists no task: the blasts that a tick has just coupled are not due until the next step. */
static bool send_deferred(world *target, failure *why) {
    const running_batch none = batch_of(target, 0);
    if (!world_execute(target, (job){.download = report_lanes(&target->plan), .detached = true},
                       why))
        return false;
    target->running[target->running_count++] = none;
    return true;
}

bool world_send(world *target, uint32_t substeps, failure *why) {
    if (!check_length(target, substeps, why))
        return false;
    if (!substeps) /* nothing can have been deferred since a batch that is still running */
        return target->running_count || send_deferred(target, why);
    return world_poll(target, why) && send_batches(target, substeps, MOST_DETACHED_JOBS, WAIT, why);
}

bool world_is_done(const world *source) {
    return source->scene->ends_itself && done_after(&source->plan);
}

static bool step_overlapped(world *target, uint32_t substeps, unsigned fetched_kinds,
                            failure *why) {
    enum { DEPTH = 2 }; /* enough to keep a device busy, and the timings stay fresh */
    return send_batches(target, substeps, DEPTH, WAIT_AND_TIME, why) &&
           book_running(target, 0, WAIT_AND_TIME, why) &&
           (!fetched_kinds || world_fetch(target, fetched_kinds, why));
}

static bool step(world *target, uint32_t substeps, unsigned fetched_kinds, bool stops_when_done,
                 failure *why) {
    if (!world_settle(target, why) || !check_length(target, substeps, why))
        return false;
    /* Where a scene may end, a batch must have come back before the next is sent. */
    if (target->backend->collect && !(stops_when_done && target->scene->ends_itself) &&
        world_next_batch(target, substeps) < substeps)
        return step_overlapped(target, substeps, fetched_kinds, why);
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
