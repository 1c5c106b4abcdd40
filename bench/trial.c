#include "bench/trial.h"

#include "engine/backends.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In elements of dispatches. A window takes a software driver about a quarter of a second. */
#define WINDOW_WORK 8e6
#define SWEEP_WINDOW_WORK 2e6
#define LEAD_IN_WORK 2e8

/* Nine is what the U test of Google Benchmark's compare.py asks for. */
enum { FEWEST_TURNS = 3, USUAL_TURNS = 9 };
/* Seconds of whole runs after which a variant takes no more turns. */
#define SCENE_ALLOWANCE 3.0
#define SWEEP_ALLOWANCE 0.5
/* Seconds a run, past which an optional size of a sweep is left out. */
#define LONGEST_OPTIONAL_RUN 1.0

/* Seconds. A shorter run feels the cold caches and sleeping threads that another variant left, so
 * each of its turns starts with warm-ups. */
#define SHORT_RUN 0.1
#define LEAST_WARM_UP 0.03

/* After this many substeps, every dispatch has had its fair share of turns. */
static uint32_t cycle_of(const plan *source) {
    uint32_t cycle = 1;
    for (size_t i = 0; i < source->dispatch_count; i++)
        for (const uint32_t so_far = cycle;
             source->dispatches[i].period && cycle % source->dispatches[i].period != 0;)
            cycle += so_far;
    return cycle;
}

static uint32_t whole_cycles(const world *source, double work, uint32_t most_substeps) {
    const uint32_t cycle = cycle_of(&source->plan);
    const schedule all = world_schedule(source);
    return (uint32_t)(fmin(work / schedule_mean_work(&all), most_substeps) / cycle) * cycle;
}

/* A scene is timed in mid-run, where things are happening. All sizes of a family start at 0. */
static void choose_window(trial *target, uint32_t substeps, uint32_t whole_run) {
    const world *source = target->origin;
    target->first =
        substeps || target->source ? 0 : whole_cycles(source, LEAD_IN_WORK, whole_run / 2);
    if (!substeps)
        substeps = whole_cycles(source, target->family ? SWEEP_WINDOW_WORK : WINDOW_WORK,
                                whole_run - target->first);
    target->substeps = substeps ? substeps : cycle_of(&source->plan);
}

static bool run_reference(trial *target, world_options options, uint32_t substeps, failure *why) {
    options.device = NULL;
    options.form = "plain"; /* the specification */
    target->origin = world_create(target->scene, options, why);
    target->expected = target->origin ? world_create(target->scene, options, why) : NULL;
    uint32_t whole_run = target->scene->substeps;
    if (!target->expected ||
        (!substeps && !world_run_length(target->scene, options.ref, &whole_run, why)))
        return false;
    choose_window(target, substeps, whole_run);
    if (!world_advance(target->origin, target->first, LANE_STATE, why))
        return false;
    world_adopt(target->expected, target->origin, LANE_STATE);
    return world_advance(target->expected, target->substeps, LANE_STATE, why);
}

/* Where nothing is tuned, the forms are one and the same. A failure shows in the variant's run. */
static bool has_tuned_form(const trial *source, const variant *on) {
    failure ignored;
    tuned_form *form = form_of(source->origin, "tuned", on->options.device != NULL, &ignored);
    const bool differs = !form || form->count;
    form_destroy(form);
    return differs;
}

static bool runs_tuned(const world *runner) {
    for (size_t i = 0; runner->form && i < runner->form->count; i++)
        if (runner->form->substitutions[i].chosen)
            return true;
    return false;
}

bool trial_open(trial *target, const lineup *variants, uint32_t substeps, failure *why) {
    const size_t count = target->family ? variants->main_count : variants->count;
    target->timings = allocate(count, sizeof *target->timings, why);
    if (!target->timings || !run_reference(target, variants->items[0].options, substeps, why))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (variants->items[i].role == VARIANT_FORM && !has_tuned_form(target, &variants->items[i]))
            continue;
        world **runner = &target->runners[target->timing_count];
        timing *added = &target->timings[target->timing_count++];
        added->variant = &variants->items[i];
        added->left_out = target->brief && added->variant->software &&
                          added->variant->role == VARIANT_NATIVE_MATH;
        if (added->left_out)
            continue;
        failure trouble;
        *runner = world_create(target->scene, added->variant->options, &trouble);
        if (*runner)
            added->is_tuned = runs_tuned(*runner);
        else
            timing_give_up(added, &trouble);
        added->has_tuned_stages =
            added->is_tuned && strcmp(added->variant->options.form, "auto") != 0;
    }
    return true;
}

void trial_leave_out_slow(trial *target, const trial *smaller) {
    const double growth =
        (double)target->scene->facts.elements / (double)smaller->scene->facts.elements;
    for (size_t i = 0; i < target->timing_count; i++) {
        const timing *before = &smaller->timings[i];
        const double foreseen = timing_median(before) * growth * target->substeps;
        target->timings[i].left_out = timing_counts(&target->timings[i]) &&
                                      (before->left_out || foreseen > LONGEST_OPTIONAL_RUN);
    }
}

static bool is_profiled(const trial *source, const timing *entry) {
    return !source->family && entry->variant->role == VARIANT_MAIN;
}

static bool wants_turn(const trial *source, const timing *entry, size_t repetitions) {
    const size_t turns = entry->seconds.count;
    const double spent = (double)turns * source->substeps * timing_median(entry);
    const double allowance = is_profiled(source, entry) ? SCENE_ALLOWANCE : SWEEP_ALLOWANCE;
    if (!timing_counts(entry) || turns >= (repetitions ? repetitions : USUAL_TURNS))
        return false;
    return repetitions || turns < FEWEST_TURNS || spent < allowance;
}

static void rewarm(trial *target, size_t index, window span) {
    timing *entry = &target->timings[index];
    /* The first warm-up may be long only because a driver compiled in it. */
    const double substep = entry->seconds.count ? timing_median(entry) : entry->warm_up_seconds;
    if (substep * target->substeps >= SHORT_RUN)
        return;
    const double until = os_seconds() + LEAST_WARM_UP;
    do
        timing_warm_up(entry, target->runners[index], span);
    while (timing_counts(entry) && os_seconds() < until);
}

void trial_run(trial *target, size_t repetitions) {
    const window span = {target->origin, target->expected};
    for (size_t i = 0; i < target->timing_count; i++)
        timing_warm_up(&target->timings[i], target->runners[i], span);
    for (size_t round = 0; round < MAX_REPETITIONS; round++)
        for (size_t i = 0; i < target->timing_count; i++) {
            timing *entry = &target->timings[i];
            if (!wants_turn(target, entry, repetitions))
                continue;
            rewarm(target, i, span);
            timing_run_whole(entry, target->runners[i], span);
            if (is_profiled(target, entry))
                timing_run_by_stage(entry, target->runners[i], span);
        }
}

void trial_close(trial *target) {
    for (size_t i = 0; i < target->timing_count; i++) {
        world_destroy(target->runners[i]);
        target->runners[i] = NULL;
    }
    world_destroy(target->expected);
    world_destroy(target->origin);
    target->origin = target->expected = NULL;
}

void trial_release(trial *target) {
    trial_close(target);
    for (size_t i = 0; i < target->timing_count; i++)
        timing_release(&target->timings[i]);
    free(target->timings);
    free(target->source);
    scene_destroy(target->scene);
}

const timing *trial_ref(const trial *source) {
    const timing *first = source->timings;
    return source->timing_count && !first->variant->options.device && timing_counts(first) ? first
                                                                                           : NULL;
}
