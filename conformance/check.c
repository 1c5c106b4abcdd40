/* Starts each kind of check, and holds what they share. */
#include "conformance/check.h"

const char *const check_names[CHECK_COUNT] = {"probe",    "golden",   "lock_step",
                                              "free_run", "one_step", "native_run"};

math_mode check_math(check_kind kind) {
    return kind >= CHECK_ONE_STEP ? MATH_NATIVE : MATH_EXACT;
}

static bool check_golden(check *current, failure *why) {
    golden *fresh = golden_record(current->scene, current->options.ref, current->sign, why);
    if (!fresh)
        return false;
    const golden_finding finding = golden_compare(current->goldens, current->scene, fresh);
    golden_destroy(fresh);
    text_add(check_clause(current), "%s", finding.words);
    if (finding.state != GOLDEN_CURRENT) {
        current->status = STATUS_FAIL;
        text_add(check_clause(current), "this is about ref, not the driver: see `brisance golden`");
    }
    return true;
}

bool check_run(check *current, check_kind kind, failure *why) {
    static bool (*const checks[CHECK_COUNT])(check *, failure *) = {
        check_probe, check_golden, check_lock_step, check_free_run, check_one_step, check_free_run};
    current->options.math = check_math(kind);
    current->status = STATUS_PASS;
    return checks[kind](current, why);
}

text *check_clause(check *current) {
    text_add(&current->words, "%s", current->words.length ? "; " : "");
    return &current->words;
}

bool trio_open(const check *current, world_trio *trio, failure *why) {
    const world_options on_ref = {.ref = current->options.ref};
    *trio = (world_trio){.actual = world_create(current->scene, current->options, why)};
    pulse_beat(current->sign, 0, 1);
    trio->expected = trio->actual ? world_create(current->scene, on_ref, why) : NULL;
    trio->before = trio->expected ? world_create(current->scene, on_ref, why) : NULL;
    return trio->before != NULL;
}

void trio_close(world_trio *trio) {
    world_destroy(trio->expected);
    world_destroy(trio->actual);
    world_destroy(trio->before);
}

bool trio_is_finished(const world_trio *trio) {
    return trio->expected->substep >= checked_substeps(trio->expected->scene) ||
           world_is_done(trio->expected);
}

bool trio_advance(const check *current, const world_trio *trio, uint32_t substeps, failure *why) {
    /* A probe keeps what drivers may differ on out of its state, and still tells of it. */
    const unsigned fetched = current->scene->system->judge ? LANE_ANY_KIND : LANE_STATE;
    failure cause;
    if (!world_run(trio->expected, substeps, fetched, &cause))
        return FAIL(why, cause.code, "the scene cannot run on ref: %s", cause.message);
    if (!world_run(trio->actual, substeps, fetched, why) && why->code != FAILURE_FAULT)
        return false;
    pulse_beat(current->sign, trio->expected->substep, checked_substeps(current->scene));
    return true;
}

bool trio_step_from_ref(const check *current, const world_trio *trio, step_outcome *step,
                        failure *why) {
    world_adopt(trio->before, trio->expected, LANE_STATE);
    world_adopt(trio->actual, trio->expected, LANE_STATE);
    *step = (step_outcome){&trio->before->plan, &trio->expected->plan, &trio->actual->plan,
                           trio->expected->substep};
    return trio_advance(current, trio, 1, why);
}
