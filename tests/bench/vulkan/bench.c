#include "engine/devices.h"
#include "tests/support/vulkan/bad_driver.h"

#include <stdlib.h>

#define QUICK "bench lab.burning@300 --threads 1 --simd baseline --repeat 1 --steps 5 "

Test(bench_on_device, a_software_device_is_labelled_in_every_output) {
    const command_result run = on_bad_driver("none", QUICK "--validate --out out");
    expect_status(run, 0);
    expect_text(run.out, "lab.burning@300 on vulkan [software]");
    expect_text(run.out, "math:native/vulkan [software]");
    expect_text(run.out, "a frame's readback");
    expect_text(run.out, "taken off the stages");
    expect_text(read_whole(scratch("out/trace.json")), "vulkan [software]");
    expect_text(read_whole(scratch("out/lab.burning@300.stages.svg")), "vulkan [software]");
    const json_t *entries =
        json_object_get(parsed(read_whole(scratch("out/bench.json"))), "benchmarks");
    size_t stages_on_device = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *name = json_text_at(entry, "run_name");
        const bool on_device = text_ends_with(name, "/vulkan");
        cr_expect_eq(text_ends_with(json_text_at(entry, "label"), "[software]"), on_device);
        stages_on_device += on_device && strstr(name, "/stage:");
    }
    cr_expect_gt(stages_on_device, 0);
}

/* The tuned form does not run that stage. */
Test(bench_on_device, a_driver_that_skips_work_gets_no_time) {
    const command_result run =
        on_bad_driver("drop stage=lab_burn", QUICK "--math exact --form plain --json");
    expect_status(run, 1);
    const json_t *document = parsed(run.out);
    const json_t *rejected = json_array_get(json_object_get(document, "rejected"), 0);
    expect_member(rejected, "name", "lab.burning@300/form:plain/vulkan");
    expect_member(rejected, "status", "Fail");
    const char *times = kept(json_dumps(json_object_get(document, "benchmarks"), 0), free);
    expect_text(times, "lab.burning@300/form:plain/ref");
    cr_expect_null(strstr(times, "vulkan"));
}

Test(bench_on_device, a_driver_that_skips_the_copy_sets_no_yardstick) {
    const command_result run = on_bad_driver("drop stage=common_copy", QUICK "--backend vulkan");
    expect_status(run, 1);
    expect_text(run.err, "came out wrong");
}

Test(bench_on_device, a_queue_without_timestamps_still_gets_whole_times) {
    const command_result run =
        on_bad_driver("no_timestamps", QUICK "--backend vulkan --math exact --out out");
    expect_status(run, 0);
    expect_text(run.out, "this queue has no timestamps");
    const char *document = read_whole(scratch("out/bench.json"));
    expect_text(document, "lab.burning@300/vulkan_median");
    cr_expect_null(strstr(document, "stage:"));
}

Test(bench_on_device, a_scene_over_the_devices_limits_checks_nothing) {
    const command_result run = on_bad_driver("few_buffers value=4", QUICK "--backend vulkan");
    expect_status(run, 3);
    expect_text(run.out, "NotSupported: maxPerStageDescriptorStorageBuffers");
}

Test(bench_on_device, with_no_driver_ref_is_timed_alone_unless_a_device_was_asked_for) {
    const char *no_driver = "VK_ICD_FILENAMES=none.json VK_DRIVER_FILES=none.json brisance " QUICK;
    const command_result alone = shell("%s", no_driver);
    expect_status(alone, 0);
    expect_text(alone.err, "timing ref alone");
    const command_result asked = shell("%s --backend vulkan", no_driver);
    expect_status(asked, 3);
}

/* The first batch is sized from the plan alone, before any clock is read. */
Test(bench_on_device, the_chain_puts_sixteen_substeps_in_a_submit) {
    failure why;
    opened_device opened;
    cr_assert(device_open(NULL, false, &opened, &why), "%s", why.message);
    scene *chain = scene_load("lab.chain", NULL, &why);
    cr_assert(chain, "%s", why.message);
    world *running = world_create(chain, (world_options){.device = opened.device}, &why);
    cr_assert(running && world_advance(running, 16, LANE_STATE, &why), "%s", why.message);
    cr_expect_eq(running->backend->counters.submits, 1);
    world_destroy(running);
    scene_destroy(chain);
    device_close(&opened);
}

Test(radv_report, no_exact_shader_spills_or_fuses_and_native_ones_do_fuse) {
    const char *script = SOURCE_FOLDER "/scripts/radv-report --build " BUILD_FOLDER;
    const command_result exact = shell("%s", script), native = shell("%s --math native", script);
    if (exact.status == 3 && strstr(exact.err, "RADV is not installed"))
        cr_skip_test("RADV is not installed");
    expect_status(exact, 0);
    expect_text(exact.out, "NAVI21");
    expect_text(exact.out, "\nlab.scatter ");
    expect_text(exact.out, " 0 spill, 0 fuse\n");
    expect_status(native, 0);
    cr_expect_null(strstr(native.out, " 0 fuse\n"));
}

/* What the script makes of a driver whose only shader is that instruction. */
static bool counts_as_fused(const char *instruction) {
    write_scratch("radv.json", "{}");
    write_scratch("compile_pipelines",
                  formatted("#!/bin/sh\n[ \"$VK_DRIVER_FILES\" = radv.json ] && cat <<END\n"
                            "brisance stage: a.b\ndisasm:\n\t%s\n\ts_endpgm\n*** SHADER STATS ***\n"
                            "Spilled VGPRs: 0\nEND\n",
                            instruction));
    const command_result result = shell("chmod +x compile_pipelines && '" SOURCE_FOLDER
                                        "/scripts/radv-report' --build . --icd radv.json");
    cr_assert_leq(result.status, 1, "%s", result.err);
    return result.status == 1;
}

Test(radv_report, only_a_product_that_is_not_rounded_counts_as_fused) {
    cr_expect(counts_as_fused("v_fma_f32 v0, v1, v2, v3"));
    cr_expect(counts_as_fused("v_fma_f32 v0, v1, v2, 2.0"));
    cr_expect(counts_as_fused("v1: %3:v[0] = v_fmac_f32 %1:v[1], %2:v[2], 2.0"));
    cr_expect_not(counts_as_fused("v_mad_f32 v0, v1, v2, v3"));
    cr_expect_not(counts_as_fused("v_mac_f32_e32 v0, v1, v2"));
    cr_expect_not(counts_as_fused("v_fma_f32 v0, v1, -2.0, v3"));
    cr_expect_not(counts_as_fused("v_fmac_f32_e32 v0, 2.0, v1 ; 560002f4"));
    cr_expect_not(counts_as_fused("v1: %3:v[0] = v_fmac_f32 2.0, %1:v[1], %2:v[2]"));
}

#define ON_A_FIREBALL \
    "brisance bench fireball.cube@4096 --backend vulkan --math exact --repeat 1 --steps 1 --json"

static const json_t *median_named(const json_t *document, const char *name) {
    const json_t *entries = json_object_get(document, "benchmarks");
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (strcmp(json_text_at(json_array_get(entries, i), "name"),
                   formatted("fireball.cube@4096/%s_median", name)) == 0)
            return json_array_get(entries, i);
    return NULL;
}

Test(bench_on_device, forms_are_timed_side_by_side_unless_one_is_asked_for, .timeout = 300) {
    const json_t *all = parsed(shell(ON_A_FIREBALL).out);
    const json_t *plain = median_named(all, "form:plain/vulkan"),
                 *tuned = median_named(all, "form:tuned/vulkan");
    cr_assert(plain && tuned && median_named(all, "vulkan"));
    expect_member(plain, "form", "plain");
    expect_member(tuned, "form", "tuned");
    cr_expect_lt(json_figure_at(tuned, "barriers"), json_figure_at(plain, "barriers"));

    const json_t *one = parsed(shell(ON_A_FIREBALL " --form plain").out);
    cr_expect(median_named(one, "form:plain/vulkan"));
    cr_expect(!median_named(one, "form:tuned/vulkan") && !median_named(one, "vulkan"));
}
