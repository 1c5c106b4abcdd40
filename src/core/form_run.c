/* Puts a form's tasks in the place of the plain ones. */
#include "core/form.h"

#include <stdlib.h>

const substitution *form_match(const tuned_form *source, const task *tasks, size_t count) {
    const uint32_t number = source->starting_at[tasks->dispatch];
    const substitution *found = number ? &source->substitutions[number - 1] : NULL;
    if (!found || !found->chosen || found->plain_length > count)
        return NULL;
    for (uint32_t i = 1; i < found->plain_length; i++)
        if (tasks[i].dispatch != tasks->dispatch + i)
            return NULL;
    return found;
}

static bool holds(turn_condition when, form_turn turn) {
    if (when == IF_HANDING_OVER || when == UNLESS_HANDING_OVER)
        return turn.hands_over == (when == IF_HANDING_OVER);
    return when == ALWAYS || turn.takes_over == (when == IF_TAKING_OVER);
}

size_t form_tasks(const tuned_form *source, const substitution *chosen, form_turn turn,
                  task *tasks) {
    size_t count = 0;
    for (size_t i = chosen->tuned_first; i < chosen->tuned_first + chosen->tuned_length; i++)
        if (turn.substep % source->plan.dispatches[i].period == 0 &&
            holds(source->conditions[i - source->plain->dispatch_count], turn))
            tasks[count++] = plan_task(&source->plan, i, turn.substep);
    return count;
}

/* Whether the turn that begins at that task is followed by another, with no one-shot between. */
static bool can_hand_over(const tuned_form *source, const job *work, size_t first) {
    const task *tasks = work->tasks;
    for (size_t i = first + 1; i < work->task_count; i++) {
        if (tasks[i].dispatch == tasks[first].dispatch)
            return form_match(source, tasks + i, work->task_count - i) != NULL;
        if (!source->plain->dispatches[tasks[i].dispatch].period)
            return false;
    }
    return false;
}

static size_t most_tasks(const tuned_form *source, const job *work) {
    size_t count = work->task_count;
    for (size_t i = 0; i < work->task_count; i++) {
        const uint32_t number = source->starting_at[work->tasks[i].dispatch];
        count += number ? source->substitutions[number - 1].tuned_length : 0;
    }
    return count;
}

/* `handed` starts false for each substitution. */
static size_t rewrite(const tuned_form *source, const job *work, bool *handed, task *tuned) {
    size_t count = 0;
    for (size_t i = 0; i < work->task_count;) {
        const substitution *found = form_match(source, work->tasks + i, work->task_count - i);
        if (!found) {
            tuned[count++] = work->tasks[i++];
            continue;
        }
        bool *was_handed = &handed[found - source->substitutions];
        const form_turn turn = {work->tasks[i].substep, *was_handed,
                                can_hand_over(source, work, i)};
        count += form_tasks(source, found, turn, tuned + count);
        *was_handed = turn.hands_over;
        i += found->plain_length;
    }
    return count;
}

task *form_rewrite(const tuned_form *source, const job *work, size_t *count, failure *why) {
    bool *handed = allocate(source->count, sizeof *handed, why);
    task *tuned = handed ? allocate(most_tasks(source, work), sizeof *tuned, why) : NULL;
    if (tuned)
        *count = rewrite(source, work, handed, tuned);
    free(handed);
    return tuned;
}

bool form_execute(const tuned_form *source, backend *runner, job work, failure *why) {
    if (!source || work.times || !work.task_count)
        return runner->execute(runner, &work, why);
    task *tuned = form_rewrite(source, &work, &work.task_count, why);
    work.tasks = tuned;
    const bool good = tuned && runner->execute(runner, &work, why);
    free(tuned);
    return good;
}
