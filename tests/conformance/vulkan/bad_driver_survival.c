/* A driver that dies, hangs or lacks something costs one case, and the others still run. */
#include "tests/support/vulkan/bad_driver.h"

/* In this order. Only the first runs math.contend, and only it has a stage of four buffers. */
static const char *two_probes(const char *options) {
    return formatted("%s %s %s", short_probe("atomics"), short_probe("stores"), options);
}

TestSuite(survival, .timeout = 300);

static const json_t *expect_first_case_alone(const char *fault, const char *options,
                                             const char *status, const char *words,
                                             int exit_status) {
    const json_t *report = conform_with(fault, two_probes(options), exit_status);
    const json_t *first = case_with_status(report, "math.short_atomics", status);
    cr_expect_eq(first, json_array_get(json_object_get(report, "cases"), 0));
    expect_text(json_text_at(first, "detail"), words);
    case_with_status(report, "math.short_stores", "Pass");
    return first;
}

static void expect_shader_of(const json_t *failed, const char *stage_name) {
    expect_member(failed, "stage", stage_name);
    const command_result listing =
        shell("\"$(dirname '" SPIRV_OPT "')/spirv-dis\" '%s' | grep OpEntryPoint | tr _ .",
              json_text_at(failed, "spirv"));
    expect_text(listing.out, stage_name);
    const command_result sound =
        shell("brisance replay '%s' --device llvmpipe", json_text_at(failed, "reproducer"));
    expect_status(sound, 0);
}

static void expect_replay_to_end_badly(const char *fault, const json_t *failed) {
    cr_expect_neq(
        on_bad_driver(fault, formatted("replay '%s'", json_text_at(failed, "reproducer"))).status,
        0);
}

Test(survival, a_crash_marks_its_case) {
    expect_shader_of(expect_first_case_alone("crash stage=math_contend", "", "Crash", "signal", 1),
                     "math.contend");
}

Test(survival, a_hang_marks_its_case) {
    expect_shader_of(expect_first_case_alone("hang stage=math_contend", "--timeout 5", "Timeout",
                                             "no progress for 5 s", 1),
                     "math.contend");
}

Test(survival, a_lost_device_marks_its_case) {
    expect_shader_of(expect_first_case_alone("lose_device stage=math_contend", "", "Crash",
                                             "VK_ERROR_DEVICE_LOST", 1),
                     "math.contend");
}

Test(survival, a_crash_late_in_a_run_names_its_substep_and_stage) {
    write_scratch("late.yaml",
                  "duration: 0.05\nlab:\n  cells: [16, 16]\n"
                  "  objects: [{material: solid, box: {min: [0, 0], max: [0.2, 0.2]}}]\n"
                  "  blasts: [{time: 0.03, position: [0.1, 0.1], radius: 0.1, strength: 400}]\n");
    const char *const fault = "crash stage=lab_strike";
    const json_t *report = conform_with(fault, "late.yaml --batch 4", 1);
    const char *const checks[] = {"lock_step", "free_run", "one_step", "native_run"};
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        const json_t *failed =
            case_with_status(report, formatted("lab.late.%s", checks[i]), "Crash");
        cr_expect_eq(json_figure_at(failed, "substep"), 18);
        expect_shader_of(failed, "lab.strike");
        expect_replay_to_end_badly(fault, failed);
    }
}

Test(survival, a_crash_after_a_blast_in_the_first_substep_names_its_own_stage) {
    write_scratch("early.yaml",
                  "duration: 0.01\nlab:\n  cells: [16, 16]\n"
                  "  objects: [{material: solid, box: {min: [0, 0], max: [0.2, 0.2]}}]\n"
                  "  blasts: [{position: [0.1, 0.1], radius: 0.1, strength: 400}]\n");
    const char *const fault = "crash stage=lab_scatter";
    const json_t *failed = case_with_status(
        conform_with(fault, "early.yaml --math exact --form plain --exclude '*_run'", 1),
        "lab.early.lock_step", "Crash");
    expect_shader_of(failed, "lab.scatter");
    expect_replay_to_end_badly(fault, failed);
}

Test(survival, a_crash_that_needs_a_batch_gets_one_that_shows_it) {
    const char *const fault = "crash stage=lab_burn after=100";
    const json_t *report =
        conform_with(fault, formatted("%s --math exact --batch 12", tiny_scene(FEW_SUBSTEPS)), 1);
    const json_t *failed = case_with_status(report, "lab.tiny.free_run", "Crash");
    expect_shader_of(failed, "lab.burn");
    expect_replay_to_end_badly(fault, failed);
}

Test(survival, a_compiler_that_fails_is_told_of_by_stage_in_every_case_that_meets_it) {
    const char *const faults[][2] = {
        {"compiler_crash", "Crash"}, {"compiler_error", "Fail"}, {"compiler_hang", "Timeout"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *fault = formatted("%s stage=math_contend", faults[i][0]);
        const json_t *report = conform_with(fault, two_probes("'compile.math.co*' --timeout 5"), 1);
        const json_t *failed = case_with_status(report, "compile.math.contend", faults[i][1]);
        expect_shader_of(failed, "math.contend");
        expect_shader_of(case_with_status(report, "math.short_atomics", faults[i][1]),
                         "math.contend");
        case_with_status(report, "compile.math.count", "Pass");
        if (strcmp(faults[i][1], "Timeout") != 0)
            expect_replay_to_end_badly(fault, failed);
    }
}

Test(survival, a_low_limit_is_named_and_is_no_failure) {
    expect_first_case_alone("few_buffers value=3", "", "NotSupported",
                            "maxPerStageDescriptorStorageBuffers is 3", 0);
}

Test(survival, a_run_in_which_every_case_is_skipped_is_no_pass) {
    const json_t *report =
        conform_with("few_buffers value=1", two_probes("compile.common.fill"), 3);
    case_with_status(report, "compile.common.fill", "Pass");
    case_with_status(report, "math.short_atomics", "NotSupported");
    case_with_status(report, "math.short_stores", "NotSupported");
}

Test(survival, a_failed_allocation_marks_its_case) {
    /* The probe of selects has the more lanes, and its staging buffer holds them all. */
    const json_t *report =
        conform_with("no_memory value=200000",
                     formatted("%s %s", short_probe("selects"), short_probe("stores")), 1);
    const json_t *failed = case_with_status(report, "math.short_selects", "Fail");
    expect_text(json_text_at(failed, "detail"), "VK_ERROR_OUT_OF_DEVICE_MEMORY");
    case_with_status(report, "math.short_stores", "Pass");
}

Test(survival, fail_fast_stops_at_the_first_bad_case) {
    const json_t *report = conform_with("crash stage=math_contend", two_probes("--fail-fast"), 1);
    cr_expect_eq(json_array_size(json_object_get(report, "cases")), 1);
}

Test(survival, a_run_on_a_lost_device_says_so_and_writes_no_result) {
    const command_result result =
        on_bad_driver("lose_device", "run math.stores --backend vulkan --json");
    cr_expect_neq(result.status, 0);
    expect_text(result.err, "VK_ERROR_DEVICE_LOST");
    cr_expect_null(strstr(result.out, "hash"));
}

Test(survival, a_device_without_timestamps_conforms) {
    case_with_status(conform_with("no_timestamps", short_probe("stores"), 0), "math.short_stores",
                     "Pass");
}
