#include "engine/form_choice.h"

#include "core/hash.h"

#include <math.h>
#include <stdlib.h>

#define ENOUGH_SECONDS 1e-3 /* of a timing, so that the submit itself counts for little */
#define LEAST_GAIN 1.05     /* covers a tuned dispatch that runs too seldom to be in a timing */
enum { LEAST_TURNS = 2, MOST_TURNS = 8, TIMINGS = 2 };

/* Runs of the same stages share a key if their sizes are within a factor of two. */
static uint64_t key_of(const tuned_form *source, const substitution *run) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < run->plain_length; i++) {
        const dispatch *call = &source->plain->dispatches[run->plain_first + i];
        hash = hash_word(hash_text(hash, call->stage->name), (uint64_t)ilogb(call->count + 1.0));
    }
    return hash & ~UINT64_C(1);
}

bool form_recall_choices(tuned_form *target, const gpu_device *device) {
    bool is_known = true;
    for (substitution *run = target->substitutions; run < target->substitutions + target->count;
         run++)
        is_known &= gpu_recall_choice(device, key_of(target, run), &run->chosen);
    return is_known;
}

/* The seconds that one form of a run takes for those of its turns. */
static bool time_turns(const world *target, const substitution *run, bool tuned,
                       substep_range turns, double *seconds, failure *why) {
    const plan *plain = &target->plan;
    task *tasks = allocate((size_t)turns.length * (run->plain_length + run->tuned_length),
                           sizeof *tasks, why);
    if (!tasks)
        return false;
    job work = {.tasks = tasks};
    for (uint32_t turn = turns.first; turn < turns.first + turns.length; turn++) {
        const uint32_t substep = turn * plain->dispatches[run->plain_first].period;
        if (tuned)
            work.task_count += form_tasks(
                target->form, run,
                (form_turn){substep, turn > turns.first, turn + 1 < turns.first + turns.length},
                tasks + work.task_count);
        for (uint32_t i = 0; !tuned && i < run->plain_length; i++)
            tasks[work.task_count++] = plan_task(plain, run->plain_first + i, substep);
    }
    const double start = os_seconds();
    const bool ran = target->backend->execute(target->backend, &work, why);
    *seconds = os_seconds() - start;
    free(tasks);
    return ran;
}

static bool time_choice(const world *target, substitution *run, failure *why) {
    double seconds = 0, best[2] = {HUGE_VAL, HUGE_VAL};
    /* Turn 0 fills the private lanes, and a driver may compile a shader only now. */
    bool good = time_turns(target, run, true, (substep_range){0, 2}, &seconds, why) &&
                time_turns(target, run, false, (substep_range){1, 1}, &seconds, why);
    const uint32_t turns =
        (uint32_t)fmin(LEAST_TURNS + ENOUGH_SECONDS * MOST_TURNS / seconds, MOST_TURNS);
    for (int i = 0; good && i < 2 * TIMINGS; i++) {
        good = time_turns(target, run, i % 2, (substep_range){1, turns}, &seconds, why);
        best[i % 2] = fmin(best[i % 2], seconds);
    }
    run->chosen = best[1] * LEAST_GAIN < best[0];
    return good;
}

bool form_time_choices(world *target, gpu_device *device, failure *why) {
    job first = {.upload = plan_select(&target->plan, LANE_ANY_KIND)};
    task *tasks = world_tasks(target, 1, &first.task_count, why);
    first.tasks = tasks;
    bool good = tasks && target->backend->execute(target->backend, &first, why);
    free(tasks);
    /* From the last, since a run that is repeated spoils the input of those after it. */
    for (size_t i = target->form->count; good && i-- > 0;) {
        substitution *run = &target->form->substitutions[i];
        const uint64_t run_key = key_of(target->form, run);
        if (gpu_recall_choice(device, run_key, &run->chosen))
            continue;
        good = time_choice(target, run, why);
        if (good)
            gpu_remember_choice(device, run_key, run->chosen);
    }
    target->backend->counters =
        (backend_counters){.working_bytes = target->backend->counters.working_bytes,
                           .compile_seconds = target->backend->counters.compile_seconds};
    return good;
}
