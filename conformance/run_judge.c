#include "conformance/run_judge.h"

#include "conformance/perturb.h"
#include "conformance/rows.h"
#include "formats/json.h"

#include <math.h>
#include <stdlib.h>

enum { NUDGE_ULPS = 4, MOST_RERUNS = 32 };

typedef struct {
    double low, high;
} range;

/* None, each end, and then ever finer steps between. */
static double threshold_share(uint32_t rerun) {
    static const double shares[] = {0, 1, -1, 0, 0.5, -0.5, 0};
    return shares[rerun % COUNT_OF(shares)];
}

static world *rerun_of(const world *expected, ref_options options, uint32_t index, heartbeat sign,
                       failure *why) {
    const scene *source = expected->scene;
    world *rerun = world_create(source, (world_options){.ref = options}, why);
    if (!rerun)
        return NULL;
    if (source->system->move_thresholds)
        source->system->move_thresholds(source->setup, &rerun->plan, threshold_share(index));
    const lane_set nudged =
        lane_set_common(inexact_lanes(rerun), plan_select(&rerun->plan, LANE_STATE));
    nudge how = {index, -NUDGE_ULPS, NUDGE_ULPS};
    while (rerun->substep < expected->substep) {
        nudge_lanes(&rerun->plan, nudged, &how);
        if (!world_advance(rerun, 1, 0, why)) {
            world_destroy(rerun);
            return NULL;
        }
        heartbeat_send(sign, 1, 1);
    }
    return rerun;
}

static bool same_member(const json_t *row, const json_t *other, const char *name) {
    return json_equal(json_object_get(row, name), json_object_get(other, name));
}

/* The row of `rows` for the same figure, whose `side` ("reference" or "device") is the same too. */
static const json_t *row_like(const json_t *rows, const json_t *row, const char *side) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *other = json_array_get(rows, i);
        if (same_member(row, other, "table") && same_member(row, other, "label") &&
            same_member(row, other, side))
            return other;
    }
    return NULL;
}

/* `as_device` sets the rerun against `ref`, and `as_reference` the device against the rerun. */
static bool is_explained(const json_t *row, range *seen, const json_t *as_device,
                         const json_t *as_reference) {
    const double device = json_figure_at(row, "device");
    if (isnan(json_figure_at(row, "reference"))) {
        const json_t *again = row_like(as_reference, row, "device");
        return !again || row_is_within(again);
    }
    const json_t *again = row_like(as_device, row, "reference");
    if (isnan(device))
        return !again || isnan(json_figure_at(again, "device"));
    seen->low = fmin(seen->low, json_figure_at(again, "device"));
    seen->high = fmax(seen->high, json_figure_at(again, "device"));
    const double bound = json_figure_at(row, "bound");
    return device >= seen->low - bound && device <= seen->high + bound;
}

static void explain(json_t *rows, range *seen, const world *expected, const world *actual,
                    const world *rerun) {
    json_t *as_device = rows_compare(expected, rerun), *as_reference = rows_compare(rerun, actual);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (row_is_within(row) || !is_explained(row, &seen[i], as_device, as_reference))
            continue;
        json_object_set_new(row, "within", json_true());
        json_object_set_new(row, "by_rerun", json_true());
    }
    json_decref(as_device);
    json_decref(as_reference);
}

json_t *judge_rows(const world *expected, const world *actual, ref_options options, heartbeat sign,
                   failure *why) {
    json_t *rows = rows_compare(expected, actual);
    range *seen = allocate(json_array_size(rows), sizeof *seen, why);
    for (size_t i = 0; seen && i < json_array_size(rows); i++)
        seen[i].low = seen[i].high = json_figure_at(json_array_get(rows, i), "reference");
    bool good = seen != NULL;
    for (uint32_t index = 0; good && index < MOST_RERUNS && rows_beyond(rows); index++) {
        world *rerun = rerun_of(expected, options, index, sign, why);
        if (rerun)
            explain(rows, seen, expected, actual, rerun);
        good = rerun || why->code == FAILURE_FAULT;
        world_destroy(rerun);
    }
    free(seen);
    if (good)
        return rows;
    json_decref(rows);
    return NULL;
}
