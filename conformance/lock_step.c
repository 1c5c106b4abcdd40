/* Lock step: with exact math, every state lane is equal after every substep. */
#include "conformance/check.h"
#include "engine/backends.h"

/* A form's run may hand work over to its next turn, but only within a job. */
enum { HANDING_STRIDE = 7 };

static bool find_first_difference(const check *current, uint32_t stride, divergence *found,
                                  uint32_t *substeps, failure *why) {
    world_set worlds;
    bool good = worlds_open(current, &worlds, why);
    while (good && !found->count && !worlds_is_finished(&worlds)) {
        const uint32_t substep = worlds.expected->substep,
                       left = checked_substeps(current->scene) - substep;
        good = worlds_advance(current, &worlds, stride < left ? stride : left, why);
        *found = first_difference(&worlds.expected->plan, &worlds.actual->plan,
                                  plan_select(&worlds.expected->plan, LANE_COMPARED));
        found->substep = substep;
        *substeps = worlds.expected->substep;
    }
    worlds_close(&worlds);
    return good;
}

static bool judge_difference(check *current, divergence found, uint32_t substeps, failure *why) {
    if (!check_rounding(current, why))
        return false;
    if (*current->rounding == ROUNDING_OTHER) {
        /* Other bits are expected of this device, so a value out of tolerance says more. */
        text_add(check_clause(current), OTHER_ROUNDING_WORDS);
        if (!current->options.form && !current->form.generated && !check_one_step(current, why))
            return false;
        if (current->status != STATUS_PASS)
            return true;
    }
    current->status = *current->rounding == ROUNDING_OTHER ? STATUS_QUALITY_WARNING : STATUS_FAIL;
    return check_locate(current, found, found.substep, substeps, why);
}

bool check_lock_step(check *current, failure *why) {
    divergence found = {0};
    uint32_t substeps = 0;
    if (!find_first_difference(current, 1, &found, &substeps, why))
        return false;
    if (found.count)
        return judge_difference(current, found, 1, why);
    text_add(check_clause(current), "equal after each of %u substeps", substeps);
    return true;
}

/* Compiles the form's own stages by name, so that a compiler's crash is put down to one. */
static bool survey_form(check *current, size_t *runs, bool *hands_over, failure *why) {
    world *built = world_create(current->scene, (world_options){.ref = {.threads = 1}}, why);
    tuned_form *tuned = built ? form_of(built, current->options.form, true, why) : NULL;
    bool good = tuned != NULL;
    for (size_t i = good ? built->plan.dispatch_count : 0; good && i < tuned->plan.dispatch_count;
         i++) {
        *runs = tuned->count;
        *hands_over |= tuned->conditions[i - built->plan.dispatch_count] != ALWAYS;
        good = check_compile_stage(current, tuned->plan.dispatches[i].stage, MATH_EXACT, why);
    }
    form_destroy(tuned);
    world_destroy(built);
    return good;
}

bool check_form(check *current, failure *why) {
    size_t runs = 0;
    bool hands_over = false;
    if (!survey_form(current, &runs, &hands_over, why))
        return false;
    if (!runs) {
        text_add(check_clause(current), "this scene has no stage in that form");
        return true;
    }
    if (!check_lock_step(current, why))
        return false;
    if (!hands_over || current->status != STATUS_PASS)
        return true;
    divergence found = {0};
    uint32_t substeps = 0;
    current->options.batch = HANDING_STRIDE;
    if (!find_first_difference(current, HANDING_STRIDE, &found, &substeps, why))
        return false;
    text_add(check_clause(current), "%s in batches of %d", found.count ? "but not" : "and",
             HANDING_STRIDE);
    return !found.count || judge_difference(current, found, substeps - found.substep, why);
}

bool check_generated(check *current, failure *why) {
    if (form_generation(current->form) == GENERATE_REWRITES) {
        text_add(check_clause(current), "--seed %u", current->form.seed);
        json_object_set_new(current->result, "seed", json_integer(current->form.seed));
    }
    return check_lock_step(current, why);
}
