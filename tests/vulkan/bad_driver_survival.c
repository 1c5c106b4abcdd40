/* A driver that dies, hangs or lacks something costs one case, and the others still run. */
#include "bad_driver.h"

/* In this order. Only the first runs math.contend, and only it has a stage of four buffers. */
static const char *two_probes(const char *options) {
    return formatted("%s %s %s", short_probe("atomics"), short_probe("stores"), options);
}

TestSuite(survival, .timeout = 300);

static void expect_first_case_alone(const char *fault, const char *options, const char *status,
                                    const char *words, int exit_status) {
    const json_t *report = conform_with(fault, two_probes(options), exit_status);
    const json_t *first = case_with_status(report, "math.short_atomics", status);
    cr_expect_eq(first, json_array_get(json_object_get(report, "cases"), 0));
    expect_text(json_text_at(first, "detail"), words);
    case_with_status(report, "math.short_stores", "Pass");
}

Test(survival, a_crash_marks_its_case) {
    expect_first_case_alone("crash stage=math_contend", "", "Crash", "signal", 1);
}

Test(survival, a_hang_marks_its_case) {
    expect_first_case_alone("hang stage=math_contend", "--timeout 5", "Timeout",
                            "no progress for 5 s", 1);
}

Test(survival, a_lost_device_marks_its_case) {
    expect_first_case_alone("lose_device stage=math_contend", "", "Crash", "VK_ERROR_DEVICE_LOST",
                            1);
}

Test(survival, a_low_limit_is_named_and_is_no_failure) {
    expect_first_case_alone("few_buffers value=3", "", "NotSupported",
                            "maxPerStageDescriptorStorageBuffers is 3", 0);
}

Test(survival, a_run_in_which_every_case_is_skipped_is_no_pass) {
    const json_t *report = conform_with("few_buffers value=1", two_probes(""), 3);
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
