/* The suite in someone else's CI: no false pass, a log that survives, and deqp-runner's protocol.
 */
#include "tests/support/vulkan/bad_driver.h"

#define LAVAPIPE "$(ls /usr/share/vulkan/icd.d/lvp_icd*.json | head -n 1)"
#define WITH_BROKEN_CARD "VK_DRIVER_FILES=card.json:" LAVAPIPE " "

TestSuite(in_ci, .timeout = 300);

static void write_broken_card(void) {
    write_scratch("card.json", "{\"file_format_version\": \"1.0.0\", \"ICD\": "
                               "{\"library_path\": \"libcard.so.0\", \"api_version\": \"1.3.0\"}}");
}

Test(in_ci, a_driver_that_does_not_load_is_told_of_and_is_no_strict_pass) {
    write_broken_card();
    const command_result lenient = shell(WITH_BROKEN_CARD "brisance conform compile.common.fill"),
                         strict = shell(WITH_BROKEN_CARD
                                        "brisance conform compile.common.fill --strict"),
                         alone = shell("brisance conform compile.common.fill --icd card.json");
    expect_status(lenient, 0);
    expect_status(strict, 3);
    expect_status(alone, 3);
    const char *const reason = "libcard.so.0: cannot open shared object file";
    expect_text(lenient.out, reason);
    expect_text(strict.out, reason);
    expect_text(alone.out, reason);
    expect_text(shell(WITH_BROKEN_CARD "brisance devices").err, reason);
}

Test(in_ci, a_manifest_that_is_missing_or_damaged_counts_too) {
    const char *const contents[] = {NULL, "{}", "{\"file_format_version\": \"1.0.0\", \"ICD\": {"};
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        if (contents[i])
            write_scratch("card.json", contents[i]);
        const command_result result =
            shell(WITH_BROKEN_CARD "brisance conform compile.common.fill --strict");
        expect_status(result, 3);
        expect_text(result.out, "card.json");
    }
}

Test(in_ci, hardware_is_never_satisfied_by_a_software_driver) {
    const command_result result = shell("brisance conform lab.ladder --hardware --icd " LAVAPIPE),
                         golden =
                             shell("brisance conform lab.ladder.golden --hardware --icd " LAVAPIPE);
    expect_status(result, 3);
    expect_text(result.out, "NOT CHECKED: 1 Pass, 5 NotSupported");
    expect_status(golden, 3);
}

static bool fails_with_waiver(const char *fault, const char *keys, const char *options) {
    write_scratch(
        "waivers.yaml",
        formatted("waivers: [{case: 'math.*', driver: llvmpipe, reason: known%s}]", keys));
    return on_bad_driver(
               formatted("%s stage=math_contend", fault),
               formatted("conform %s --waivers waivers.yaml %s", short_probe("atomics"), options))
               .status == 1;
}

Test(in_ci, a_waiver_covers_only_the_status_that_it_states) {
    cr_expect_not(fails_with_waiver("drop", ", status: Fail", "--strict"));
    cr_expect(fails_with_waiver("crash", ", status: Fail", ""));
    cr_expect_not(fails_with_waiver("crash", ", status: [Fail, Crash]", "--strict"));
    cr_expect_not(fails_with_waiver("crash", "", "--strict"));
}

Test(in_ci, an_unexpected_pass_fails_a_strict_run_unless_the_waiver_is_flaky_or_states_nothing) {
    cr_expect(fails_with_waiver("none", ", status: Fail", "--strict"));
    cr_expect_not(fails_with_waiver("none", ", status: Fail", ""));
    cr_expect_not(fails_with_waiver("none", ", status: Fail, flaky: true", "--strict"));
    cr_expect_not(fails_with_waiver("none", "", "--strict"));
}

Test(in_ci, a_job_that_is_killed_has_left_each_case_that_ended) {
    const command_result result =
        shell("VK_ADD_LAYER_PATH='" BUILD_FOLDER
              "/tests/layer' VK_INSTANCE_LAYERS=VK_LAYER_BRISANCE_bad_driver "
              "BAD_DRIVER='hang stage=math_contend' brisance conform %s %s --device llvmpipe --out "
              "out >log & "
              "until grep -q Pass log; do sleep 0.1; done; kill -9 $!; cat log",
              short_probe("stores"), short_probe("atomics"));
    expect_text(result.out, "[1/2] Pass math.short_stores (");
    const json_t *record = parsed(read_whole(scratch("out/cases.jsonl")));
    expect_member(record, "name", "math.short_stores");
    expect_member(record, "status", "Pass");
    cr_expect_eq(json_figure_at(record, "version"), 1);
}

Test(in_ci, a_printed_command_runs_whatever_the_name) {
    shell("mv %s \"it's a \\$name.yaml\"", tiny_scene(FEW_SUBSTEPS));
    const command_result failed =
        on_bad_driver("drop stage=lab_burn", "conform it*.yaml --math exact --out 'my out'");
    const char *printed = strstr(failed.out, "brisance replay ");
    cr_assert_not_null(printed, "%s", failed.out);
    const command_result replayed = shell("%.*s", (int)strcspn(printed, "\n"), printed);
    expect_status(replayed, 0);
    expect_text(read_whole(scratch("my out/report.html")), "brisance replay &#39;my out/");
}

Test(in_ci, bench_shows_its_progress_in_a_log) {
    expect_text(shell("brisance bench lab.ladder --backend ref --steps 1 --repeat 1").err,
                "1 of 1: lab.ladder\n");
}

#define RUNNER_OPTIONS                                                                         \
    " --deqp-log-filename=log.qpa --deqp-log-flush=disable --deqp-shadercache-filename=cache " \
    "--deqp-shadercache-truncate=disable"

Test(in_ci, deqp_runners_probe_gets_the_device_or_stops_the_run) {
    const char *const probe =
        "--deqp-case=math.info.renderer,math.info.version,math.info.extensions "
        "--deqp-log-filename=log.qpa";
    const command_result found = shell("brisance --device llvmpipe %s", probe);
    expect_status(found, 0);
    const command_result renderer =
        shell("sed -n '/^#beginTestCaseResult math.info.renderer$/,/^#endTestCaseResult$/{/^#/!p}' "
              "log.qpa | xmllint --xpath 'string(//Text)' -");
    expect_text(renderer.out, "llvmpipe");
    cr_expect_str_eq(shell("grep -c '^#endTestCaseResult$' log.qpa").out, "3\n");
    write_broken_card();
    const command_result none = shell("brisance --icd card.json %s", probe);
    expect_status(none, 1);
}

Test(in_ci, deqp_runners_batch_gets_a_start_and_an_end_for_each_case_and_nothing_else) {
    write_scratch("batch.txt", "compile.lab.burn\ncompile.lab.move\nlab.ladder.golden\n");
    const command_result result = on_bad_driver("compiler_crash stage=lab_burn",
                                                "--deqp-caselist-file=batch.txt" RUNNER_OPTIONS);
    expect_status(result, 1);
    write_scratch("printed", result.out);
    cr_expect_str_eq(shell("sed 's/ (.*)$/ ()/' printed").out,
                     "Test case 'compile.lab.burn'..\n  Crash ()\n"
                     "Test case 'compile.lab.move'..\n  Pass ()\n"
                     "Test case 'lab.ladder.golden'..\n  Pass ()\n");
    cr_expect_str_empty(result.err);
    const command_result unread =
        shell("rm log.qpa; brisance conform --deqp-caselist-file=absent" RUNNER_OPTIONS);
    expect_status(unread, 1);
    cr_expect(os_is_file(scratch("log.qpa")));
}
