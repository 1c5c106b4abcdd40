/* Free run: the device's own whole run, batched as in production, against `ref`'s. */
#include "conformance/check.h"
#include "conformance/rows.h"
#include "conformance/run_judge.h"
#include "engine/trace.h"

typedef struct {
    divergence found; /* after the first batch that differed */
    uint32_t substeps;
    size_t rows_beyond;
    bool faulted;
} run_outcome;

static bool run_both(const check *current, const world_set *worlds, run_outcome *outcome,
                     failure *why) {
    const uint32_t last = checked_substeps(current->scene);
    const lane_set state = plan_select(&worlds->expected->plan, LANE_COMPARED);
    while (!worlds_is_finished(worlds) && !outcome->faulted) {
        const uint32_t first = worlds->expected->substep,
                       batch = world_next_batch(worlds->actual, last - first);
        if (!worlds_advance(current, worlds, batch, why))
            return false;
        outcome->faulted = !faults_check(&worlds->actual->plan, why);
        if (outcome->found.count)
            continue;
        outcome->found = first_difference(&worlds->expected->plan, &worlds->actual->plan, state);
        outcome->found.substep = first;
        outcome->substeps = batch;
    }
    return true;
}

static bool measure(check *current, const world_set *worlds, run_outcome *outcome, failure *why) {
    /* Reruns are not asked about a device that has no excuse for other bits. */
    if (outcome->found.count && current->options.math == MATH_EXACT &&
        !check_rounding(current, why))
        return false;
    json_t *rows =
        current->options.math == MATH_NATIVE || *current->rounding == ROUNDING_OTHER
            ? judge_rows(worlds->expected, worlds->actual, current->options.ref, current->sign, why)
            : rows_compare(worlds->expected, worlds->actual);
    if (!rows)
        return false;
    json_object_set_new(current->result, "rows", rows);
    json_object_set_new(current->result, "timeline",
                        json_pack("{so so}", "reference", trace_events(worlds->expected), "device",
                                  trace_events(worlds->actual)));
    outcome->rows_beyond = rows_beyond(rows);
    if (outcome->found.count)
        rows_describe(check_clause(current), rows);
    else
        text_add(check_clause(current), "equal after %u substeps; submits: %llu",
                 worlds->actual->substep,
                 (unsigned long long)worlds->actual->backend->counters.submits);
    return true;
}

static bool run_and_measure(check *current, run_outcome *outcome, failure *why) {
    world_set worlds;
    const bool good = worlds_open(current, &worlds, why) &&
                      run_both(current, &worlds, outcome, why) &&
                      (outcome->faulted || measure(current, &worlds, outcome, why));
    if (good && outcome->faulted)
        text_add(check_clause(current), "only the device %s", why->message);
    worlds_close(&worlds);
    return good;
}

bool check_free_run(check *current, failure *why) {
    run_outcome outcome = {0};
    if (!run_and_measure(current, &outcome, why))
        return false;
    if (outcome.rows_beyond || outcome.faulted)
        current->status = STATUS_FAIL;
    if (current->options.math == MATH_NATIVE || !outcome.found.count)
        return true;
    if (!check_rounding(current, why))
        return false;
    if (*current->rounding == ROUNDING_OTHER)
        text_add(check_clause(current), OTHER_ROUNDING_WORDS);
    current->status = *current->rounding == ROUNDING_OTHER && current->status == STATUS_PASS
                          ? STATUS_QUALITY_WARNING
                          : STATUS_FAIL;
    return check_locate(current, outcome.found, outcome.found.substep, outcome.substeps, why);
}
