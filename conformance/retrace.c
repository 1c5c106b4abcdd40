/* Finds the dispatch, or the shortest run of them, that a driver does not survive. */
#include "conformance/check.h"

#include <stdlib.h>

/* Longer and longer batches take quadratic time, so the search ends at these. */
enum { LONGEST_BATCH = 256, MOST_SECONDS = 20 };

static bool run_tasks(const check *current, world *target, const task *tasks, activity run,
                      failure *why) {
    run.kind = ACTIVITY_TASKS;
    activity_tell(current->on_activity, run);
    if (!world_execute(target, (job){.tasks = tasks + run.begin, .task_count = run.end - run.begin},
                       why))
        return false;
    activity_tell(current->on_activity, (activity){0});
    heartbeat_send(current->sign, 1, 1);
    return true;
}

/* The upload is a job of its own, so that no stage is blamed for it. */
static bool rewind_device(const world_set *worlds, failure *why) {
    world_adopt(worlds->actual, worlds->before, LANE_ANY_KIND);
    return world_execute(worlds->actual, (job){0}, why);
}

bool check_retrace(check *current, activity submit, failure *why) {
    current->options.math = submit.math;
    world_set worlds;
    size_t count = 0;
    task *tasks = worlds_open(current, &worlds, why) &&
                          reach_substep(worlds.before, submit.substeps.first, current->sign, why)
                      ? world_tasks(worlds.before, submit.substeps.length, &count, why)
                      : NULL;
    bool good = tasks && rewind_device(&worlds, why);
    for (submit.begin = 0; good && submit.begin < count; submit.begin++) {
        submit.end = submit.begin + 1;
        good = run_tasks(current, worlds.actual, tasks, submit, why);
    }
    const double deadline = os_seconds() + MOST_SECONDS;
    submit.begin = 0;
    for (submit.end = 2;
         good && submit.end <= count && submit.end <= LONGEST_BATCH && os_seconds() < deadline;
         submit.end++)
        good = rewind_device(&worlds, why) && run_tasks(current, worlds.actual, tasks, submit, why);
    free(tasks);
    worlds_close(&worlds);
    return good;
}
