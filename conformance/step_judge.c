#include "conformance/step_judge.h"

#include "conformance/fused.h"
#include "conformance/perturb.h"

#include <math.h>
#include <stdlib.h>

/* A division may be 2.5 ULP off and a root 4.5, and a value passes through several. */
enum { NUDGE_ULPS = 8, NUDGE_KINDS = 4, USUAL_RERUNS = 64, MOST_RERUNS = 2048, FEW_VALUES = 256 };

/* Reruns are asked about a value that has used this much of its tolerance, so that the report's
 * worst share is not that of a threshold. */
#define SUSPECT_SHARE 0.5

typedef struct {
    divergence at;
    uint32_t low, high; /* the bits of the least and the greatest value that `ref` has given */
    double first_share, share;
} suspect;

typedef struct {
    suspect *items;
    size_t count;
} suspect_list;

static void note_share(step_errors *total, size_t lane_index, double share) {
    total->worst[lane_index] = fmax(total->worst[lane_index], share);
    total->recent = fmax(total->recent, share);
}

static bool find_in_plane(const step_judge *judge, divergence at, step_errors *total,
                          suspect_list *found, failure *why) {
    const lane *expected = &judge->expected->plan.lanes[at.lane];
    const uint32_t *wanted = lane_plane(expected, at.plane),
                   *got = lane_plane(&judge->actual->plan.lanes[at.lane], at.plane);
    const lane_tolerance tolerance = tolerance_of(judge->expected->scene, expected);
    for (at.element = 0; at.element < expected->count; at.element++) {
        at.expected = wanted[at.element];
        at.actual = got[at.element];
        if (at.expected == at.actual)
            continue;
        at.allowed =
            tolerance.absolute + tolerance.relative * fabs(value_of(expected->type, at.expected));
        const double share = distance_between(expected->type, at.expected, at.actual) / at.allowed;
        if (share <= SUSPECT_SHARE) {
            note_share(total, at.lane, share);
            continue;
        }
        suspect *items = grow(found->items, found->count, sizeof *items, why);
        if (!items)
            return false;
        found->items = items;
        items[found->count++] = (suspect){at, at.expected, at.expected, share, share};
    }
    return true;
}

static bool find_suspects(const step_judge *judge, step_errors *total, suspect_list *found,
                          failure *why) {
    const plan *expected = &judge->expected->plan;
    for (size_t i = 0; i < expected->lane_count; i++)
        for (uint32_t plane = 0;
             (expected->lanes[i].kind & LANE_COMPARED) && plane < expected->lanes[i].planes;
             plane++)
            if (!find_in_plane(judge,
                               (divergence){.lane = i, plane, .substep = judge->before->substep},
                               total, found, why))
                return false;
    return true;
}

/* A device's errors may all lean one way, and so some reruns' do. */
static nudge nudge_of(uint32_t rerun) {
    enum { LEANS_OUT = 2, LEANS_IN = 3 };
    return (nudge){rerun, rerun % NUDGE_KINDS == LEANS_OUT ? 0 : -NUDGE_ULPS,
                   rerun % NUDGE_KINDS == LEANS_IN ? 0 : NUDGE_ULPS};
}

/* Nudges the state that the substep reads, and then what each dispatch has written. */
static bool rerun(const step_judge *judge, world *spare, const task *tasks, size_t count, nudge how,
                  failure *why) {
    const plan *lanes = &spare->plan;
    const lane_set inexact = inexact_lanes(spare);
    world_adopt(spare, judge->before, LANE_COMPARED);
    nudge_lanes(lanes, inexact, &how);
    for (size_t i = 0; i < count; i++) {
        if (!world_execute(spare, (job){.tasks = tasks + i, .task_count = 1}, why))
            return false;
        nudge_lanes(lanes, lane_set_common(inexact, plan_touched(lanes, tasks + i, 1, true)), &how);
    }
    heartbeat_send(judge->sign, judge->before->substep, judge->before->scene->substeps);
    return true;
}

/* Widens the range by a rerun's value, and returns what is left of the device's error. */
static double widen(suspect *open, const lane *rerun_lane) {
    const lane_type type = rerun_lane->type;
    const uint32_t bits =
        ((const uint32_t *)lane_plane(rerun_lane, open->at.plane))[open->at.element];
    if (value_of(type, bits) < value_of(type, open->low))
        open->low = bits;
    if (value_of(type, bits) > value_of(type, open->high))
        open->high = bits;
    const double got = value_of(type, open->at.actual);
    if (got >= value_of(type, open->low) && got <= value_of(type, open->high))
        return 0;
    return fmin(distance_between(type, open->low, open->at.actual),
                distance_between(type, open->high, open->at.actual)) /
           open->at.allowed;
}

static world *spare_for(step_judge *judge, uint32_t rerun, failure *why) {
    const bool fuses = rerun / NUDGE_KINDS % 2;
    const world_options options = {.ref = fuses ? with_fused_stages(judge->ref) : judge->ref};
    if (!judge->spares[fuses])
        judge->spares[fuses] = world_create(judge->before->scene, options, why);
    return judge->spares[fuses];
}

/* A contact may hang on several thresholds at once, and few reruns then fall as the device did.
 * That leaves few values unexplained, so a fault that leaves many need not wait for more reruns. */
static bool wants_more_reruns(const suspect_list *open) {
    size_t beyond = 0;
    for (const suspect *next = open->items; next < open->items + open->count; next++)
        beyond += next->share > 1;
    return beyond > 0 && beyond <= FEW_VALUES;
}

static bool ask_reruns(step_judge *judge, const suspect_list *open, failure *why) {
    size_t count = 0;
    task *tasks = world_tasks(judge->before, 1, &count, why);
    bool good = tasks != NULL, settled = false;
    for (uint32_t index = 0; good && !settled && index < MOST_RERUNS; index++) {
        world *spare = spare_for(judge, index, why);
        good = spare && rerun(judge, spare, tasks, count, nudge_of(index), why);
        settled = true;
        for (suspect *next = open->items; good && next < open->items + open->count; next++) {
            next->share = widen(next, &spare->plan.lanes[next->at.lane]);
            settled &= next->share <= SUSPECT_SHARE;
        }
        settled |= index + 1 >= USUAL_RERUNS && !wants_more_reruns(open);
    }
    free(tasks);
    return good;
}

bool judge_step(step_judge *judge, step_errors *total, failure *why) {
    suspect_list open = {0};
    const bool good =
        find_suspects(judge, total, &open, why) && (!open.count || ask_reruns(judge, &open, why));
    for (size_t i = 0; good && i < open.count; i++) {
        const suspect *next = &open.items[i];
        note_share(total, next->at.lane, next->share);
        total->borderline += next->first_share > 1 && next->share <= 1;
        if (next->share > 1 && !total->beyond.count)
            total->beyond = next->at;
        total->beyond.count += next->share > 1 && total->beyond.lane == next->at.lane;
    }
    free(open.items);
    return good;
}

void step_judge_release(step_judge *judge) {
    for (size_t i = 0; i < COUNT_OF(judge->spares); i++)
        world_destroy(judge->spares[i]);
}
