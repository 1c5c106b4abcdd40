/* Starts each kind of check, and holds what they share. */
#include "conformance/check.h"

#include "conformance/perturb.h"
#include "engine/backends.h"
#include "engine/shaders.h"

const char *const check_names[CHECK_COUNT] = {"probe", "compile",  "golden",   "lock_step", "form",
                                              "form",  "free_run", "one_step", "native_run"};

math_mode check_math(check_kind kind) {
    return kind >= CHECK_ONE_STEP ? MATH_NATIVE : MATH_EXACT;
}

/* Runs the scene in `ref`'s tuned form beside its plain one, and says where they part. */
static bool compare_ref_forms(check *current, failure *why) {
    world_options options = {.ref = current->options.ref};
    world *plain = world_create(current->scene, options, why);
    options.form = "tuned";
    world *tuned = plain ? world_create(current->scene, options, why) : NULL;
    bool good = tuned != NULL, same = true;
    while (good && same && tuned->form && plain->substep < checked_substeps(current->scene) &&
           !world_is_done(plain)) {
        good = world_run(plain, 1, 0, why) && world_run(tuned, 1, 0, why);
        same =
            !first_difference(&plain->plan, &tuned->plan, plan_select(&plain->plan, LANE_COMPARED))
                 .count;
        heartbeat_send(current->sign, plain->substep, checked_substeps(current->scene));
    }
    if (good && !same) {
        current->status = STATUS_FAIL;
        text_add(check_clause(current), "ref's tuned form differs after %u substeps",
                 plain->substep);
    }
    world_destroy(tuned);
    world_destroy(plain);
    return good;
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
    return !form_may_apply(current->scene, "tuned", false) || compare_ref_forms(current, why);
}

bool check_compile_stage(const check *current, const stage *declared, math_mode math,
                         failure *why) {
    activity_tell(current->on_activity, (activity){ACTIVITY_COMPILING, math,
                                                   .stage = shader_stage_index(declared->name)});
    if (!gpu_compile_stage(current->options.device, declared, math, current->options.shaders, why))
        return false;
    activity_tell(current->on_activity, (activity){0});
    return true;
}

static bool check_compile(check *current, failure *why) {
    for (math_mode math = MATH_EXACT; math <= MATH_NATIVE; math++) {
        if (!(current->maths >> math & 1))
            continue;
        if (!check_compile_stage(current, current->stage, math, why))
            return false;
        text_add(check_clause(current), "%s: compiled", math_names[math]);
    }
    return true;
}

bool check_run(check *current, check_kind kind, failure *why) {
    static bool (*const checks[CHECK_COUNT])(check *, failure *) = {
        check_probe,     check_compile,  check_golden,   check_lock_step, check_form,
        check_generated, check_free_run, check_one_step, check_free_run};
    current->options.math = check_math(kind);
    current->status = STATUS_PASS;
    return checks[kind](current, why);
}

text *check_clause(check *current) {
    text_add(&current->words, "%s", current->words.length ? "; " : "");
    return &current->words;
}

bool worlds_open(const check *current, world_set *worlds, failure *why) {
    const world_options on_ref = {.ref = current->options.ref};
    *worlds = (world_set){.expected = world_create(current->scene, on_ref, why)};
    if (!worlds->expected)
        return false;
    const plan *wanted = &worlds->expected->plan;
    for (size_t i = 0; i < wanted->dispatch_count; i++)
        if (!check_compile_stage(current, wanted->dispatches[i].stage, current->options.math, why))
            return false;
    worlds->actual = world_create(current->scene, current->options, why);
    heartbeat_send(current->sign, 0, 1);
    worlds->before = worlds->actual ? world_create(current->scene, on_ref, why) : NULL;
    if (!worlds->before)
        return false;
    spoil_transients(worlds->expected, 0);
    spoil_transients(worlds->actual, 0);
    spoil_transients(worlds->before, 0);
    return true;
}

void worlds_close(world_set *worlds) {
    world_destroy(worlds->expected);
    world_destroy(worlds->actual);
    world_destroy(worlds->before);
}

bool worlds_is_finished(const world_set *worlds) {
    return worlds->expected->substep >= checked_substeps(worlds->expected->scene) ||
           world_is_done(worlds->expected);
}

bool worlds_advance(const check *current, const world_set *worlds, uint32_t substeps,
                    failure *why) {
    /* A probe keeps what drivers may differ on out of its state, and still tells of it. */
    const unsigned fetched = current->scene->system->judge ? LANE_ANY_KIND : LANE_COMPARED;
    failure cause;
    if (!world_run(worlds->expected, substeps, fetched, &cause))
        return FAIL(why, cause.code, "the scene cannot run on ref: %s", cause.message);
    activity_tell(current->on_activity,
                  (activity){ACTIVITY_SUBMIT, current->options.math,
                             .substeps = {worlds->actual->substep, substeps}});
    if (!world_run(worlds->actual, substeps, fetched, why) && why->code != FAILURE_FAULT)
        return false;
    activity_tell(current->on_activity, (activity){0});
    heartbeat_send(current->sign, worlds->expected->substep, checked_substeps(current->scene));
    return true;
}

bool reach_substep(world *target, uint32_t substep, heartbeat sign, failure *why) {
    while (target->substep < substep) {
        if (!world_advance(target, world_next_batch(target, substep - target->substep), 0, why))
            return false;
        heartbeat_send(sign, 1, 1);
    }
    return true;
}

bool worlds_step_from_ref(const check *current, const world_set *worlds, step_outcome *step,
                          failure *why) {
    world_adopt(worlds->before, worlds->expected, LANE_STATE);
    world_adopt(worlds->actual, worlds->expected, LANE_STATE);
    *step = (step_outcome){&worlds->before->plan, &worlds->expected->plan, &worlds->actual->plan,
                           worlds->expected->substep};
    return worlds_advance(current, worlds, 1, why);
}
