/* A driver that gives wrong results is failed, and the stage that is wrong is named. */
#include "tests/support/vulkan/bad_driver.h"

#define DROPPED_BURN "drop stage=lab_burn"

TestSuite(wrong_results, .timeout = 300);

static const json_t *tiny_report(const char *fault, const char *options, int exit_status) {
    return conform_with(fault, formatted("%s --math exact %s", tiny_scene(FEW_SUBSTEPS), options),
                        exit_status);
}

/* Returns the divergence that lock step found. */
static const json_t *expect_blame(const char *fault, const char *stage_name) {
    const json_t *report = tiny_report(fault, "", 1);
    const json_t *stepped =
        json_object_get(case_with_status(report, "lab.tiny.lock_step", "Fail"), "divergence");
    const json_t *batched =
        json_object_get(case_with_status(report, "lab.tiny.free_run", "Fail"), "divergence");
    expect_member(stepped, "stage", stage_name);
    expect_member(batched, "stage", stage_name);
    cr_expect_null(json_object_get(stepped, "batch_dispatches"));
    cr_expect_geq(json_figure_at(stepped, "count"), 1);
    cr_expect_str_neq(json_text_at(stepped, "expected_bits"), json_text_at(stepped, "actual_bits"));
    return stepped;
}

static void expect_replay_to_fail_only_with(const char *fault, const json_t *failed) {
    const char *replay = formatted("replay '%s'", json_text_at(failed, "reproducer"));
    const command_result spoilt = on_bad_driver(fault, replay);
    const command_result sound = shell("brisance %s --device llvmpipe", replay);
    expect_status(spoilt, 1);
    expect_text(spoilt.out, json_text_at(json_object_get(failed, "divergence"), "lane"));
    expect_status(sound, 0);
}

Test(wrong_results, the_layer_alone_fails_nothing) {
    const json_t *report = conform_with("none", tiny_scene(FEW_SUBSTEPS), 0);
    const char *const checks[] = {"lock_step", "free_run", "one_step", "native_run"};
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        case_with_status(report, formatted("lab.tiny.%s", checks[i]), "Pass");
}

Test(wrong_results, a_swapped_operation_is_traced_to_its_stage) {
    expect_blame("swap stage=air_smooth", "air.smooth");
}

Test(wrong_results, a_constant_one_ulp_off_is_traced_to_its_stage) {
    const json_t *found = expect_blame("nudge stage=lab_gather value=0.75", "lab.gather");
    cr_expect_leq(json_figure_at(found, "ulps"), 4);
}

Test(wrong_results, a_dropped_dispatch_is_traced_to_its_stage_and_first_substep) {
    const json_t *found = expect_blame(DROPPED_BURN, "lab.burn");
    cr_expect_eq(json_figure_at(found, "substep"), 0);
}

Test(wrong_results, a_dropped_clear_shows_in_the_first_substep) {
    cr_expect_eq(json_figure_at(expect_blame("drop stage=common_fill", "common.fill"), "substep"),
                 0);
    const char *fault = edited_shader("blocks", "book", "exact", "lane_tally[entry] = 0;", "");
    const json_t *failed = case_with_status(conform_with(fault, "blocks.pocket.lock_step", 1),
                                            "blocks.pocket.lock_step", "Fail");
    expect_member(json_object_get(failed, "divergence"), "lane", "blocks.tally");
}

Test(wrong_results, zeros_of_the_other_sign_draw_no_blame_to_an_innocent_stage) {
    const json_t *failed = case_with_status(
        conform_with("flush drop stage=bodies_finish", "bodies.mixed.lock_step", 1),
        "bodies.mixed.lock_step", "Fail");
    expect_member(failed, "stage", "bodies.finish");
}

Test(wrong_results, one_wrong_value_is_found_to_the_substep_lane_and_element) {
    const char *fault = edited_shader("lab", "burn", "exact", "lane_jp[particle] = crack;",
                                      "lane_jp[particle] = intBitsToFloat(floatBitsToInt(crack) + "
                                      "(substep == 7 && particle == 13 ? 3 : 0));");
    const json_t *found = expect_blame(fault, "lab.burn");
    expect_member(found, "lane", "lab.jp");
    cr_expect_eq(json_figure_at(found, "substep"), 7);
    cr_expect_eq(json_figure_at(found, "element"), 13);
    cr_expect_eq(json_figure_at(found, "ulps"), 3);
    cr_expect_eq(json_figure_at(found, "count"), 1);
}

Test(wrong_results, the_reproducer_fails_on_the_bad_driver_and_passes_on_the_good_one) {
    const char *fault = "nudge stage=lab_gather value=0.75";
    const json_t *failed =
        case_with_status(tiny_report(fault, "--out out", 1), "lab.tiny.lock_step", "Fail");
    expect_replay_to_fail_only_with(fault, failed);
    const char *script = read_whole(scratch(json_text_at(failed, "amber")));
    expect_text(script, "ENTRY_POINT lab_gather");
    expect_text(script, "0x00END\n"); /* white space after a shader's last byte hangs Amber */
}

Test(wrong_results, a_fault_only_in_batches_gets_the_shortest_failing_batch) {
    /* No single substep has so many dispatches. */
    const char *fault = DROPPED_BURN " after=100";
    const json_t *report = tiny_report(fault, "--batch 12", 1);
    case_with_status(report, "lab.tiny.lock_step", "Pass");
    const json_t *failed = case_with_status(report, "lab.tiny.free_run", "Fail");
    cr_expect_eq(json_figure_at(json_object_get(failed, "divergence"), "batch_dispatches"), 101,
                 "%s", json_text_at(failed, "detail"));
    expect_text(json_text_at(failed, "detail"), "synchronization");
    expect_replay_to_fail_only_with(fault, failed);
}

Test(wrong_results, repeats_expose_a_driver_that_fails_now_and_then) {
    /* One round is 24 dispatches of the stage: 12 in lock step, and 12 in the free run. */
    tiny_report(DROPPED_BURN " tally=once index=30", "", 0);
    const json_t *report = tiny_report(DROPPED_BURN " tally=again index=30", "--repeat 4", 1);
    const json_t *failed = case_with_status(report, "lab.tiny.lock_step", "Fail");
    expect_text(json_text_at(failed, "detail"), "flaky, in 1 of 4 runs");
    case_with_status(report, "lab.tiny.free_run", "Pass");
}

Test(wrong_results, a_random_scene_that_fails_is_saved_and_fails_again) {
    const json_t *report = conform_with(
        DROPPED_BURN, "--random 8 --uses lab.burn --math exact --fail-fast --out out", 1);
    const char *saved =
        json_text_at(json_array_get(json_object_get(report, "cases"), 0), "scene_file");
    cr_assert(os_is_file(scratch(saved)), "no scene was saved");
    const json_t *again =
        conform_with(DROPPED_BURN, formatted("%s --math exact --fail-fast", saved), 1);
    cr_expect(json_equal(
        json_object_get(json_array_get(json_object_get(report, "cases"), 0), "divergence"),
        json_object_get(json_array_get(json_object_get(again, "cases"), 0), "divergence")));
}

Test(wrong_results, a_probe_names_the_function_that_is_wrong) {
    const char *fault = "nudge stage=math_evaluate value=0.693359375";
    const json_t *report = conform_with(
        fault,
        formatted("%s %s --math exact", short_probe("exponential"), short_probe("reciprocal")), 1);
    case_with_status(report, "math.short_reciprocal", "Pass");
    const json_t *failed = case_with_status(report, "math.short_exponential", "Fail");
    expect_member(json_object_get(failed, "divergence"), "lane", "math.exponential");
    expect_replay_to_fail_only_with(fault, failed);
}

Test(wrong_results, what_a_driver_does_with_denormals_is_told_and_passes) {
    const char *fault =
        edited_shader("math", "operate", "exact", "? result :", "? canonical(result) :");
    const json_t *told = case_with_status(
        conform_with(fault, formatted("%s --math exact", short_probe("denormals")), 0),
        "math.short_denormals", "Pass");
    expect_text(json_text_at(told, "detail"), "the sign of zero is lost");
    told = case_with_status(
        conform_with("none", formatted("%s --math exact", short_probe("denormals")), 0),
        "math.short_denormals", "Pass");
    expect_text(json_text_at(told, "detail"), "the sign of zero is kept");
}
