/* Narrows a difference to the dispatch that makes it, or to the shortest batch that shows it. */
#include "conformance/check.h"
#include "conformance/examine.h"

#include <stdlib.h>

typedef struct {
    check *current;
    world_set worlds; /* `before` holds ref's lanes at the first task */
    task *tasks;
    size_t count;
    divergence watched; /* if `allowed` is set, the only value compared */
    lane_set ignored;   /* what a form need not leave as `ref` does */
    size_t begin, end;  /* the tasks that make `found` */
    divergence found;
    const substitution *run; /* that is blamed, or NULL */
} search;

static bool run_tasks(const search *state, world *target, size_t begin, size_t end,
                      lane_set download, failure *why) {
    heartbeat_send(state->current->sign, 1, 1);
    return world_execute(
        target,
        (job){.tasks = state->tasks + begin, .task_count = end - begin, .download = download}, why);
}

/* Puts `ref` and the device just before a task, with `ref`'s lanes. */
static bool rewind_to(const search *state, size_t begin, failure *why) {
    world_adopt(state->worlds.expected, state->worlds.before, LANE_ANY_KIND);
    if (!run_tasks(state, state->worlds.expected, 0, begin, (lane_set){0}, why))
        return false;
    world_adopt(state->worlds.actual, state->worlds.expected, LANE_ANY_KIND);
    return true;
}

static lane_set written_by(const search *state, size_t begin, size_t end) {
    lane_set written =
        plan_touched(&state->worlds.expected->plan, state->tasks + begin, end - begin, true);
    for (size_t i = 0; i < COUNT_OF(written.bits); i++)
        written.bits[i] &= ~state->ignored.bits[i];
    return written;
}

/* The substitution that stands for the tasks from that one on, or NULL. */
static const substitution *tuned_at(const search *state, size_t index) {
    const tuned_form *tuned = state->worlds.actual->form;
    return tuned ? form_match(tuned, state->tasks + index, state->count - index) : NULL;
}

/* Runs tasks on both as one job, and compares what they write. */
static bool run_and_compare(const search *state, size_t begin, size_t end, divergence *found,
                            failure *why) {
    const plan *expected = &state->worlds.expected->plan, *actual = &state->worlds.actual->plan;
    const lane_set written = written_by(state, begin, end);
    if (!run_tasks(state, state->worlds.expected, begin, end, written, why) ||
        !run_tasks(state, state->worlds.actual, begin, end, written, why))
        return false;
    *found = state->watched.allowed > 0 ? watched_difference(expected, actual, state->watched)
                                        : first_difference(expected, actual, written);
    return true;
}

static void blame(search *state, size_t index) {
    state->found.substep = state->tasks[index].substep;
    state->found.stage =
        state->worlds.expected->plan.dispatches[state->tasks[index].dispatch].stage->name;
}

/* Of the run around a task, if that is tuned, blames the last tuned stage to write the lane. */
static void blame_form(search *state, size_t index) {
    size_t first = index;
    while (first > state->begin && !tuned_at(state, first))
        first--;
    const substitution *run = tuned_at(state, first);
    if (!run || index >= first + run->plain_length)
        return;
    const plan *tuned = &state->worlds.actual->form->plan;
    for (uint32_t i = run->tuned_first; i < run->tuned_first + run->tuned_length; i++) {
        const lane_set written = plan_touched(tuned, &(task){.dispatch = i}, 1, true);
        if (lane_set_has(&written, state->found.lane))
            state->found.stage = tuned->dispatches[i].stage->name;
    }
    state->run = run;
}

static bool try_each_alone(search *state, failure *why) {
    bool good = rewind_to(state, 0, why);
    for (size_t i = 0; good && i < state->count && !state->found.count; i = state->end) {
        const substitution *run = tuned_at(state, i);
        state->begin = i;
        state->end = i + (run ? run->plain_length : 1);
        good = run_and_compare(state, i, state->end, &state->found, why);
        blame(state, i);
        if (state->found.count)
            blame_form(state, i);
    }
    if (!good || !state->found.count || state->watched.allowed == 0)
        return good;
    /* An inexact device's small errors may have fed the large one; then those tasks stay in. */
    divergence alone = {0};
    good = rewind_to(state, state->begin, why) &&
           run_and_compare(state, state->begin, state->end, &alone, why);
    if (!alone.count)
        state->begin = 0;
    return good;
}

/* If that batch fails too, it becomes the one to report. */
static bool try_batch(search *state, size_t begin, size_t end, bool *fails, failure *why) {
    divergence found;
    if (!rewind_to(state, begin, why) || !run_and_compare(state, begin, end, &found, why))
        return false;
    *fails = found.count > 0;
    if (!*fails)
        return true;
    state->begin = begin;
    state->end = end;
    state->found = found;
    state->found.batch_dispatches = end - begin;
    /* The earliest task whose output is wrong is the best suspect. */
    const plan *expected = &state->worlds.expected->plan;
    for (size_t i = begin; i < end && state->watched.allowed == 0; i++) {
        found =
            first_difference(expected, &state->worlds.actual->plan, written_by(state, i, i + 1));
        if (found.count) {
            found.batch_dispatches = end - begin;
            state->found = found;
            blame(state, i);
            blame_form(state, i);
            return true;
        }
    }
    blame(state, end - 1);
    return true;
}

/* Cuts ever smaller pieces off either end for as long as the rest still fails. */
static bool shorten_batch(search *state, failure *why) {
    bool fails = false;
    if (!try_batch(state, 0, state->count, &fails, why))
        return false;
    for (size_t cut = fails ? state->count / 2 : 0; cut > 0; cut = fails ? cut : cut / 2) {
        fails = false;
        if (state->end - state->begin <= cut)
            continue;
        if (!try_batch(state, state->begin, state->end - cut, &fails, why) ||
            (!fails && !try_batch(state, state->begin + cut, state->end, &fails, why)))
            return false;
    }
    return true;
}

/* With the tuned dispatches in the place of the plain ones, and the private lanes as they are. */
static bool write_tuned(const search *state, reproducer_source source, failure *why) {
    const tuned_form *tuned = state->worlds.actual->form;
    backend *runner = state->worlds.actual->backend;
    const job plain = {.tasks = source.tasks, .task_count = source.task_count};
    task *tasks = form_rewrite(tuned, &plain, &source.task_count, why);
    source.tasks = tasks;
    source.before = &tuned->plan;
    source.unchecked = lane_set_union(state->ignored, form_private_lanes(tuned));
    const bool good =
        tasks && runner->execute(runner, &(job){.download = form_private_lanes(tuned)}, why) &&
        reproducer_write(&source, state->current->reproducer_stem, state->current->result, why);
    free(tasks);
    return good;
}

/* Writes the reproducer, and looks into a single dispatch whose bits had to be equal. */
static bool go_further(const search *state, failure *why) {
    check *current = state->current;
    const reproducer_source source = {
        .scene = current->scene,
        .math = current->options.math,
        .rounds_to_even = gpu_device_description(current->options.device)->rounds_to_even,
        .before = &state->worlds.actual->plan,
        .after = &state->worlds.expected->plan,
        .tasks = state->tasks + state->begin,
        .task_count = state->end - state->begin,
        .found = &state->found,
        .about = current->result,
        .form = current->form,
        .shaders = current->options.shaders};
    /* Once rewound, the device's host copy holds the inputs, and `ref` can go on to the outputs. */
    if (!rewind_to(state, state->begin, why) ||
        !run_tasks(state, state->worlds.expected, state->begin, state->end, (lane_set){0}, why))
        return false;
    const char *stem = current->reproducer_stem;
    if (state->run || (state->worlds.actual->form && source.task_count > 1))
        return !stem || write_tuned(state, source, why);
    const bool written = !stem || reproducer_write(&source, stem, current->result, why);
    if (source.math == MATH_EXACT && source.task_count == 1 && current->status == STATUS_FAIL)
        examine(&(suspect){current->options.device, current->form, source.before, source.after,
                           *source.tasks, state->found, current->sign, &source,
                           written ? stem : NULL, current->result, &current->words});
    return written;
}

/* The lane's name in the GLSL of the blamed stage. */
static void add_shader_lane(const search *state) {
    const plan *source = &state->worlds.expected->plan;
    for (size_t i = state->begin; i < state->end; i++) {
        const dispatch *call = &source->dispatches[state->tasks[i].dispatch];
        for (size_t slot = 0; slot < call->stage->slot_count; slot++)
            if (strcmp(call->stage->name, state->found.stage) == 0 &&
                call->lanes[slot] == state->found.lane)
                json_object_set_new(json_object_get(state->current->result, "divergence"),
                                    "shader_lane",
                                    json_sprintf("lane_%s", call->stage->slots[slot].name));
    }
}

static void record(search *state, divergence seen, uint32_t last) {
    check *current = state->current;
    const plan *source = &state->worlds.expected->plan;
    const bool reproduced = state->found.count > 0;
    if (!reproduced)
        seen.substep = last;
    if (reproduced && seen.allowed > 0)
        state->found.count = seen.count;
    json_object_set_new(current->result, "divergence",
                        divergence_json(source, reproduced ? &state->found : &seen));
    if (reproduced) {
        json_object_set_new(current->result, "stage", json_string(state->found.stage));
        add_shader_lane(state);
    }
    divergence_describe(check_clause(current), source, reproduced ? &state->found : &seen);
    if (!reproduced)
        text_add(check_clause(current), "it did not happen again from the same state, so the "
                                        "driver may be flaky: try --repeat");
    if (state->run)
        text_add(
            check_clause(current),
            "that is in the form \"%s\" of %s to %s, and any of its stages may be at fault",
            state->run->tuning->name, source->dispatches[state->run->plain_first].stage->name,
            source->dispatches[state->run->plain_first + state->run->plain_length - 1].stage->name);
    failure unwritten;
    if (reproduced && !go_further(state, &unwritten))
        text_add(check_clause(current), "no reproducer: %s", unwritten.message);
}

bool check_locate(check *current, divergence seen, uint32_t first, uint32_t substeps,
                  failure *why) {
    search state = {.current = current, .watched = seen};
    bool good = worlds_open(current, &state.worlds, why) &&
                reach_substep(state.worlds.before, first, current->sign, why);
    const tuned_form *tuned = good ? state.worlds.actual->form : NULL;
    if (tuned) { /* its private lanes are as they were only if it has come the same way */
        state.ignored = form_inner_lanes(tuned);
        good = reach_substep(state.worlds.actual, first, current->sign, why);
    }
    state.tasks = good ? world_tasks(state.worlds.before, substeps, &state.count, why) : NULL;
    good = state.tasks && try_each_alone(&state, why) &&
           (state.found.count || shorten_batch(&state, why));
    if (good)
        record(&state, seen, first + substeps - 1);
    free(state.tasks);
    worlds_close(&state.worlds);
    return good;
}
