#include "bench/bandwidth.h"

#include "bench/samples.h"
#include "core/common_stages.h"

#include <stdlib.h>

enum { COPY_REPETITIONS = 5 };

#define COPIES_SECONDS 0.02 /* a job this long hides the cost of its submit */
enum { MOST_COPIES = 256 };

double task_bytes(const plan *source, task work) {
    const dispatch *call = &source->dispatches[work.dispatch];
    /* An atomic slot is touched by few elements, so it counts for nothing. */
    static const int passes[] = {[ACCESS_READ] = 1,
                                 [ACCESS_WRITE] = 1,
                                 [ACCESS_UPDATE] = 2,
                                 [ACCESS_SUM] = 2,
                                 [ACCESS_ATOMIC] = 0};
    double bytes = 0;
    for (size_t slot = 0; slot < call->stage->slot_count; slot++) {
        const lane *bound = &source->lanes[call->lanes[slot]];
        /* A list's stage takes an element of a lane for each that is live. */
        const size_t whole = bound->count * sizeof(uint32_t),
                     live = plan_live_count(source, work) * call->stage->slots[slot].element_bytes;
        bytes += passes[call->stage->slots[slot].access] *
                 (double)(call->extent_slot && live < whole ? live : whole) * bound->planes;
    }
    return bytes;
}

static bool build(plan *target, uint32_t words, failure *why) {
    const lane *source = plan_add_lane(target, "common.source", LANE_CONSTANT, LANE_INT, words, 1);
    plan_add_lane(target, "common.target", LANE_STATE, LANE_INT, words, 1);
    plan_add_dispatch(
        target, (dispatch_request){common_copy_stage(), words, .arguments = &(copy_params){0}});
    for (uint32_t i = 0; source && i < words; i++)
        ((uint32_t *)source->data)[i] = ~i;
    return plan_check(target, why);
}

static bool time_copies(backend *runner, const plan *copy, samples *seconds, failure *why) {
    task tasks[MOST_COPIES];
    for (size_t i = 0; i < MOST_COPIES; i++)
        tasks[i] = plan_task(copy, 0, 0);
    job work = {.upload = plan_select(copy, LANE_ANY_KIND), .tasks = tasks, .task_count = 1};
    if (!runner->execute(runner, &work, why))
        return false;
    work.upload = (lane_set){0};
    while (seconds->count < COPY_REPETITIONS) {
        const double start = os_seconds();
        if (!runner->execute(runner, &work, why))
            return false;
        const double taken = os_seconds() - start;
        if (taken < COPIES_SECONDS && work.task_count < MOST_COPIES)
            work.task_count *= 2;
        else
            samples_add(seconds, taken / (double)work.task_count);
    }
    if (!runner->execute(runner, &(job){.download = plan_select(copy, LANE_STATE)}, why))
        return false;
    if (lane_hash(&copy->lanes[0]) != lane_hash(&copy->lanes[1]))
        return FAIL(why, FAILURE_DEVICE, "a plain copy of %u words came out wrong",
                    copy->lanes[0].count);
    return true;
}

bool bandwidth_measure(world_options options, uint32_t words, double *bytes_per_second,
                       failure *why) {
    plan *copy = allocate(1, sizeof *copy, why);
    if (!copy)
        return false;
    backend *runner = NULL;
    if (build(copy, words, why))
        runner = options.device ? gpu_backend_create(options.device, copy, options.math, NULL, why)
                                : ref_backend_create(copy, options.ref, why);
    samples seconds = {0};
    const bool good = runner && time_copies(runner, copy, &seconds, why);
    if (good)
        *bytes_per_second = task_bytes(copy, plan_task(copy, 0, 0)) / samples_median(&seconds);
    if (runner)
        runner->destroy(runner);
    plan_release(copy);
    free(copy);
    return good;
}
