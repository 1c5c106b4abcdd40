/* One step: from `ref`'s state each substep, every lane stays within its tolerance. */
#include "conformance/check.h"
#include "conformance/step_judge.h"
#include "formats/json.h"

#include <float.h>
#include <math.h>

enum { MOST_POINTS = 200 };

static void summarize(check *current, const plan *source, const step_errors *total) {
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
    step_errors total = {0};
    world_set worlds;
    bool good = worlds_open(current, &worlds, why);
    step_judge judge = {worlds.before, worlds.expected, worlds.actual, .ref = current->options.ref,
                        .sign = current->sign};
    for (uint32_t done = 1; good && done <= last && !total.beyond.count; done++) {
        step_outcome step;
        good =
            worlds_step_from_ref(current, &worlds, &step, why) && judge_step(&judge, &total, why);
        if (done % spacing == 0 || done == last || total.beyond.count) {
            json_array_append_new(errors, json_pack("[If]", (json_int_t)step.substep,
                                                    fmin(total.recent, (double)FLT_MAX)));
            total.recent = 0;
        }
    }
    if (good)
        summarize(current, &worlds.expected->plan, &total);
    step_judge_release(&judge);
    worlds_close(&worlds);
    if (!good || !total.beyond.count)
        return good;
    current->status = STATUS_FAIL;
    return check_locate(current, total.beyond, total.beyond.substep, 1, why);
}
