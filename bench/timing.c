#include "bench/timing.h"

#include "bench/bandwidth.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_TRACED_TASKS = 20000 };

static uint32_t substeps_of(window span) {
    return span.expected->substep - span.origin->substep;
}

static double bytes_of(const plan *source, unsigned kinds) {
    double bytes = 0;
    for (size_t i = 0; i < source->lane_count; i++)
        bytes += source->lanes[i].kind & kinds ? (double)lane_bytes(&source->lanes[i]) : 0;
    return bytes;
}

static bool transfer(world *runner, unsigned fetched_kinds, samples *seconds, failure *why) {
    const double start = os_seconds();
    const bool good = world_fetch(runner, fetched_kinds, why);
    if (seconds)
        samples_add(seconds, os_seconds() - start);
    return good;
}

static bool rewind_to(world *runner, const world *origin, samples *seconds, failure *why) {
    world_adopt(runner, origin, LANE_STATE);
    return transfer(runner, 0, seconds, why);
}

static bool fetch_and_judge(timing *target, world *runner, window span, samples *seconds,
                            failure *why) {
    if (!transfer(runner, LANE_STATE, seconds, why))
        return false;
    const verdict found = judge_run(span.expected, runner, target->variant->options);
    if (found.status > target->verdict.status)
        target->verdict = found;
    return true;
}

void timing_give_up(timing *target, const failure *why) {
    target->verdict.status = why->code == FAILURE_UNSUPPORTED ? STATUS_NOT_SUPPORTED : STATUS_FAIL;
    snprintf(target->verdict.detail, sizeof target->verdict.detail, "%s", why->message);
}

static bool warm_up(timing *target, world *runner, window span, failure *why) {
    if (!rewind_to(runner, span.origin, NULL, why))
        return false;
    const double start = os_seconds();
    if (!world_advance(runner, substeps_of(span), 0, why))
        return false;
    if (target->warm_up_seconds == 0)
        target->warm_up_seconds = (os_seconds() - start) / substeps_of(span);
    target->compile_seconds = runner->backend->counters.compile_seconds;
    target->state_bytes = bytes_of(&runner->plan, LANE_STATE);
    return fetch_and_judge(target, runner, span, NULL, why);
}

static bool run_whole(timing *target, world *runner, window span, failure *why) {
    if (!rewind_to(runner, span.origin, &target->upload_seconds, why))
        return false;
    const uint32_t substeps = substeps_of(span);
    const backend_counters before = runner->backend->counters, *after = &runner->backend->counters;
    const clock_t processor_start = clock();
    const double start = os_seconds();
    if (!world_advance(runner, substeps, 0, why))
        return false;
    samples_add(&target->seconds, (os_seconds() - start) / substeps);
    samples_add(&target->processor_seconds,
                (double)(clock() - processor_start) / CLOCKS_PER_SEC / substeps);
    target->dispatches = (double)(after->dispatches - before.dispatches) / substeps;
    target->barriers = (double)(after->barriers - before.barriers) / substeps;
    target->submits = (double)(after->submits - before.submits) / substeps;
    samples_add(&target->batch, world_next_batch(runner, UINT32_MAX));
    target->peak_bytes = bytes_of(&runner->plan, LANE_ANY_KIND) + (double)after->working_bytes;
    return fetch_and_judge(target, runner, span, &target->readback_seconds, why);
}

static stage_timing *stage_named(timing *target, const char *name) {
    for (size_t i = 0; i < target->stage_count; i++)
        if (strcmp(target->stages[i].name, name) == 0)
            return &target->stages[i];
    target->stages[target->stage_count].name = name;
    return &target->stages[target->stage_count++];
}

static void add_share(samples *target, size_t repetition, double seconds) {
    target->count = repetition + 1;
    target->values[repetition] += seconds;
}

/* Adds each task's share of a mean substep to this repetition's sample of its stage. */
static void book(timing *target, const plan *source, const job *work, size_t repetition,
                 uint32_t substeps) {
    const double offset = target->trace_count ? target->trace[target->trace_count - 1].time.end : 0;
    for (size_t i = 0; i < work->task_count; i++) {
        const dispatch *call = &source->dispatches[work->tasks[i].dispatch];
        const task_time time = work->times[i];
        stage_timing *row = stage_named(target, call->stage->name);
        add_share(&row->seconds, repetition, (time.end - time.start - time.blank) / substeps);
        add_share(&target->clock_seconds, repetition, time.blank / substeps);
        if (repetition > 0)
            continue;
        row->dispatches += 1.0 / substeps;
        row->bytes += task_bytes(source, work->tasks[i]) / substeps;
        if (target->trace_count < MOST_TRACED_TASKS)
            target->trace[target->trace_count++] =
                (traced_task){call->stage->name,
                              work->tasks[i].substep,
                              work->tasks[i].count,
                              {offset + time.start, offset + time.end, time.blank}};
    }
}

/* That of the stages which are timed. */
static const plan *timed_plan(const timing *target, const world *runner) {
    return target->has_tuned_stages ? &runner->form->plan : &runner->plan;
}

static task *tasks_to_time(const timing *target, const world *runner, uint32_t batch, size_t *count,
                           failure *why) {
    task *plain = world_tasks(runner, batch, count, why);
    if (!plain || !target->has_tuned_stages)
        return plain;
    task *tuned =
        form_rewrite(runner->form, &(job){.tasks = plain, .task_count = *count}, count, why);
    free(plain);
    return tuned;
}

static bool run_batch_by_stage(timing *target, world *runner, window span, size_t repetition,
                               failure *why) {
    double start = os_seconds();
    const uint32_t since = runner->substep;
    const uint32_t batch = world_next_batch(runner, span.expected->substep - since);
    job work = {.download = report_lanes(&runner->plan)};
    task *tasks = tasks_to_time(target, runner, batch, &work.task_count, why);
    const double before = os_seconds() - start;
    work.tasks = tasks;
    work.times = allocate(work.task_count, sizeof *work.times, why);
    bool good = tasks && work.times && world_execute(runner, work, why);
    if (good)
        book(target, timed_plan(target, runner), &work, repetition, substeps_of(span));
    free(work.times);
    free(tasks);
    start = os_seconds();
    good = good && world_complete(runner, batch, why);
    add_share(&target->engine_seconds, repetition,
              (before + os_seconds() - start) / substeps_of(span));
    return good;
}

static int slowest_first(const void *left, const void *right) {
    const double a = samples_median(&((const stage_timing *)left)->seconds),
                 b = samples_median(&((const stage_timing *)right)->seconds);
    return (a < b) - (a > b);
}

static bool run_by_stage(timing *target, world *runner, window span, failure *why) {
    if (!target->stages) {
        target->stages =
            allocate(timed_plan(target, runner)->dispatch_count, sizeof *target->stages, why);
        target->trace = allocate(MOST_TRACED_TASKS, sizeof *target->trace, why);
    }
    if (!target->stages || !target->trace)
        return false;
    bool good = rewind_to(runner, span.origin, NULL, why);
    const size_t repetition = target->stage_count ? target->stages[0].seconds.count : 0;
    if (repetition == MAX_REPETITIONS)
        return good;
    while (good && runner->substep < span.expected->substep)
        good = run_batch_by_stage(target, runner, span, repetition, why);
    if (!good)
        return false;
    /* The blanks are noisy too, and may outweigh a stage that does next to nothing. */
    for (stage_timing *row = target->stages; row < target->stages + target->stage_count; row++)
        row->seconds.values[repetition] = fmax(row->seconds.values[repetition], 0);
    qsort(target->stages, target->stage_count, sizeof *target->stages, slowest_first);
    return fetch_and_judge(target, runner, span, NULL, why);
}

static void attempt(bool (*run)(timing *, world *, window, failure *), timing *target,
                    world *runner, window span) {
    failure why = {0};
    if (timing_counts(target) && !run(target, runner, span, &why))
        timing_give_up(target, &why);
}

void timing_warm_up(timing *target, world *runner, window span) {
    attempt(warm_up, target, runner, span);
}

void timing_run_whole(timing *target, world *runner, window span) {
    attempt(run_whole, target, runner, span);
}

void timing_run_by_stage(timing *target, world *runner, window span) {
    if (runner->backend->times_tasks)
        attempt(run_by_stage, target, runner, span);
}

void timing_release(timing *target) {
    free(target->stages);
    free(target->trace);
}

double timing_stage_sum(const timing *source) {
    double sum = 0;
    for (size_t i = 0; i < source->stage_count; i++)
        sum += samples_median(&source->stages[i].seconds);
    return sum;
}
