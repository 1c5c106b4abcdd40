/* Probes: scenes whose system judges a device's arithmetic itself. */
#include "conformance/check.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    probe_finding finding;
    divergence found; /* in the substep that last worsened the verdict */
} probe_outcome;

/* A device that offers RoundingModeRTE is asked for it, and then has no other legal rounding. */
static void hold_to_rounding_mode(const check *current, probe_finding *finding) {
    if (finding->verdict != PROBE_OTHER_ROUNDING ||
        !gpu_device_description(current->options.device)->rounds_to_even)
        return;
    const size_t length = strlen(finding->detail);
    snprintf(finding->detail + length, sizeof finding->detail - length,
             ", but not under RoundingModeRTE, which this device offers");
    finding->verdict = PROBE_WRONG;
}

static bool run_probe(const check *current, probe_outcome *outcome, failure *why) {
    const scene *source = current->scene;
    world_set worlds;
    bool good = worlds_open(current, &worlds, why);
    while (good && worlds.expected->substep < source->substeps &&
           outcome->finding.verdict != PROBE_WRONG) {
        step_outcome step;
        const probe_verdict earlier = outcome->finding.verdict;
        good = worlds_step_from_ref(current, &worlds, &step, why);
        if (good)
            source->system->judge(source->setup, &step, current->options.math, &outcome->finding);
        hold_to_rounding_mode(current, &outcome->finding);
        if (outcome->finding.verdict == earlier)
            continue;
        outcome->found =
            first_difference(step.expected, step.actual, plan_select(step.expected, LANE_STATE));
        outcome->found.substep = step.substep;
    }
    worlds_close(&worlds);
    return good;
}

bool check_rounding(const check *current, failure *why) {
    if (*current->rounding != ROUNDING_UNKNOWN)
        return true;
    const catalog stock = stock_scenes();
    name_list names;
    bool good = catalog_list(&stock, &names, why), other = false;
    for (size_t i = 0; good && i < names.count; i++) {
        failure unread; /* a broken stock scene fails its own cases */
        scene *source = scene_load(names.names[i], NULL, &unread);
        if (source && source->facts.tells_rounding) {
            check probing = {.scene = source, .options = current->options, .sign = current->sign};
            probing.options.math = MATH_EXACT;
            probing.options.shaders = NULL;
            probing.options.device = current->plain_device;
            probe_outcome outcome = {0};
            good = run_probe(&probing, &outcome, why);
            other |= outcome.finding.verdict == PROBE_OTHER_ROUNDING;
        }
        scene_destroy(source);
    }
    name_list_release(&names);
    if (good)
        *current->rounding = other ? ROUNDING_OTHER : ROUNDING_SAME;
    return good;
}

static bool probe_in(check *current, math_mode math, failure *why) {
    current->options.math = math;
    probe_outcome outcome = {0};
    if (!run_probe(current, &outcome, why))
        return false;
    const probe_verdict found = outcome.finding.verdict;
    text_add(check_clause(current), "%s: %s", math_names[math],
             *outcome.finding.detail ? outcome.finding.detail : "as ref");
    if (math == MATH_NATIVE) {
        if (found == PROBE_WRONG)
            current->status = STATUS_FAIL;
        return true;
    }
    if (found == PROBE_GOOD)
        return true;
    if (found == PROBE_NEAR && !check_rounding(current, why))
        return false;
    const bool excused = found == PROBE_OTHER_ROUNDING ||
                         (found == PROBE_NEAR && *current->rounding == ROUNDING_OTHER);
    current->status = excused ? STATUS_QUALITY_WARNING : STATUS_FAIL;
    return !outcome.found.count ||
           check_locate(current, outcome.found, outcome.found.substep, 1, why);
}

bool check_probe(check *current, failure *why) {
    for (math_mode math = MATH_EXACT; math <= MATH_NATIVE; math++)
        if ((current->maths >> math & 1) && !probe_in(current, math, why))
            return false;
    return true;
}
