/* Lock step: with exact math, every state lane is equal after every substep. */
#include "conformance/check.h"

static bool find_first_difference(const check *current, divergence *found, uint32_t *substeps,
                                  failure *why) {
    world_set worlds;
    bool good = worlds_open(current, &worlds, why);
    while (good && !found->count && !worlds_is_finished(&worlds)) {
        const uint32_t substep = worlds.expected->substep;
        good = worlds_advance(current, &worlds, 1, why);
        *found = first_difference(&worlds.expected->plan, &worlds.actual->plan,
                                  plan_select(&worlds.expected->plan, LANE_COMPARED));
        found->substep = substep;
        *substeps = substep + 1;
    }
    worlds_close(&worlds);
    return good;
}

bool check_lock_step(check *current, failure *why) {
    divergence found = {0};
    uint32_t substeps = 0;
    if (!find_first_difference(current, &found, &substeps, why))
        return false;
    if (!found.count) {
        text_add(check_clause(current), "equal after each of %u substeps", substeps);
        return true;
    }
    if (!check_rounding(current, why))
        return false;
    if (*current->rounding == ROUNDING_OTHER) {
        /* Other bits are expected of this device, so a value out of tolerance says more. */
        text_add(check_clause(current), OTHER_ROUNDING_WORDS);
        if (!check_one_step(current, why))
            return false;
        if (current->status != STATUS_PASS)
            return true;
    }
    current->status = *current->rounding == ROUNDING_OTHER ? STATUS_QUALITY_WARNING : STATUS_FAIL;
    return check_locate(current, found, found.substep, 1, why);
}
