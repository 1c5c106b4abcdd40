/* One step: from `ref`'s state each substep, every lane stays within its tolerance. */
#include "conformance/check.h"
#include "formats/json.h"

#include <float.h>
#include <math.h>

enum { MOST_POINTS = 200 };

typedef struct {
    double worst[MAX_LANES]; /* of each lane, as a share of its tolerance */
    double recent;           /* likewise over all lanes, since the last point of the plot */
    size_t borderline;
    divergence beyond;
} tally;

static lane_tolerance tolerance_of(const system_kind *system, const char *name) {
    for (const lane_tolerance *row = system->tolerances; row && row->lane; row++)
        if (strcmp(row->lane, name) == 0)
            return *row;
    return (lane_tolerance){name, NO_TOLERANCE, 0};
}

static void compare_plane(const scene *source, const step_outcome *step, size_t index,
                          uint32_t plane, tally *total) {
    const lane *expected = &step->expected->lanes[index];
    const uint32_t *wanted = lane_plane(expected, plane),
                   *got = lane_plane(&step->actual->lanes[index], plane);
    const lane_tolerance tolerance = tolerance_of(source->system, expected->name);
    for (uint32_t element = 0; element < expected->count; element++) {
        if (wanted[element] == got[element])
            continue;
        const double allowed = tolerance.absolute +
                               tolerance.relative * fabs(value_of(expected->type, wanted[element]));
        const double share =
            distance_between(expected->type, wanted[element], got[element]) / allowed;
        if (share > 1 && source->system->near_threshold &&
            source->system->near_threshold(source->setup, step, expected->name, element)) {
            total->borderline++;
            continue;
        }
        total->worst[index] = fmax(total->worst[index], share);
        total->recent = fmax(total->recent, share);
        if (share > 1 && !total->beyond.count)
            total->beyond = (divergence){.lane = index,
                                         .plane = plane,
                                         .element = element,
                                         .expected = wanted[element],
                                         .actual = got[element],
                                         .allowed = allowed,
                                         .substep = step->substep};
        total->beyond.count += share > 1 && total->beyond.lane == index;
    }
}

static void compare_step(const scene *source, const step_outcome *step, tally *total) {
    for (size_t index = 0; index < step->expected->lane_count; index++) {
        const lane *compared = &step->expected->lanes[index];
        for (uint32_t plane = 0; compared->kind == LANE_STATE && plane < compared->planes; plane++)
            compare_plane(source, step, index, plane, total);
    }
}

static void summarize(check *current, const plan *source, const tally *total) {
    json_t *lanes = json_object();
    size_t worst = 0;
    for (size_t i = 0; i < source->lane_count; i++) {
        if (total->worst[i] > 0)
            json_object_set_new(lanes, source->lanes[i].name, json_figure(total->worst[i]));
        worst = total->worst[i] > total->worst[worst] ? i : worst;
    }
    json_object_set_new(current->result, "worst_by_lane", lanes);
    json_object_set_new(current->result, "borderline", json_integer((json_int_t)total->borderline));
    if (total->beyond.count)
        return;
    if (total->worst[worst] > 0)
        text_add(check_clause(current), "within tolerance, at worst %.2g of it in %s",
                 total->worst[worst], source->lanes[worst].name);
    else
        text_add(check_clause(current), "within tolerance");
    if (total->borderline)
        text_add(check_clause(current), "values that fell the other way at a threshold: %zu",
                 total->borderline);
}

bool check_one_step(check *current, failure *why) {
    uint32_t last = checked_substeps(current->scene);
    if (!world_run_length(current->scene, current->options.ref, &last, why))
        return false;
    const uint32_t spacing = last / MOST_POINTS + 1;
    json_t *errors = json_array();
    json_object_set_new(current->result, "errors", errors);
    tally total = {0};
    world_trio trio;
    bool good = trio_open(current, &trio, why);
    for (uint32_t done = 1; good && done <= last && !total.beyond.count; done++) {
        step_outcome step;
        good = trio_step_from_ref(current, &trio, &step, why);
        if (good)
            compare_step(current->scene, &step, &total);
        if (done % spacing == 0 || done == last || total.beyond.count) {
            json_array_append_new(errors, json_pack("[If]", (json_int_t)step.substep,
                                                    fmin(total.recent, (double)FLT_MAX)));
            total.recent = 0;
        }
    }
    if (good)
        summarize(current, &trio.expected->plan, &total);
    trio_close(&trio);
    if (!good || !total.beyond.count)
        return good;
    current->status = STATUS_FAIL;
    return check_locate(current, total.beyond, total.beyond.substep, 1, why);
}
