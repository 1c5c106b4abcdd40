/* Other bits pass only with an excuse and within every bound; native math has the bounds alone. */
#include "systems/math/probes.h"
#include "tests/support/vulkan/bad_driver.h"

TestSuite(tolerance, .timeout = 300);

static const json_t *row_beyond_its_bound(const json_t *failed, const char *table) {
    const json_t *rows = json_object_get(failed, "rows"), *found = NULL;
    for (size_t i = 0; !found && i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (strcmp(json_text_at(row, "table"), table) == 0 &&
            json_is_false(json_object_get(row, "within")))
            found = row;
    }
    cr_assert_not_null(found, "all of \"%s\" is within bounds: %s", table,
                       json_text_at(failed, "detail"));
    return found;
}

static const json_t *native_report(const char *fault, const char *scene_name) {
    conform_with("none", formatted("%s --math native --uses lab.burn", scene_name), 0);
    return conform_with(fault, formatted("%s --math native --uses lab.burn", scene_name), 1);
}

Test(tolerance, a_legal_rounding_is_a_warning_in_probes_and_scenes) {
    const json_t *report = conform_with(
        "round_to_zero",
        formatted("%s %s %s %s --math exact", short_probe("rounding"), short_probe("exponential"),
                  short_probe("stores"), tiny_scene(UNTIL_DETECTED)),
        0);
    const json_t *rounding = case_with_status(report, "math.short_rounding", "QualityWarning");
    expect_text(json_text_at(rounding, "detail"), "multiply rounds toward zero");
    case_with_status(report, "math.short_exponential", "QualityWarning");
    case_with_status(report, "math.short_stores", "Pass");
    case_with_status(report, "lab.tiny.lock_step", "QualityWarning");
    case_with_status(report, "lab.tiny.free_run", "QualityWarning");
}

Test(tolerance, no_probe_fails_a_legal_rounding) {
    for (size_t i = 0; i < MATH_PROBE_COUNT; i++)
        short_probe(math_probes[i].name);
    const json_t *report = conform_with("round_to_zero", "short_*.yaml", 0);
    cr_expect_eq(json_array_size(json_object_get(report, "cases")), MATH_PROBE_COUNT);
}

Test(tolerance, strict_makes_a_warning_fail_the_run) {
    const json_t *report = conform_with(
        "round_to_zero", formatted("%s --math exact --strict", tiny_scene(FEW_SUBSTEPS)), 1);
    case_with_status(report, "lab.tiny.lock_step", "QualityWarning");
    case_with_status(report, "lab.tiny.free_run", "QualityWarning");
}

Test(tolerance, the_same_rounding_in_one_stage_alone_has_no_excuse) {
    const json_t *report = conform_with("round_to_zero stage=lab_burn",
                                        formatted("%s --math exact", tiny_scene(FEW_SUBSTEPS)), 1);
    const json_t *failed = case_with_status(report, "lab.tiny.lock_step", "Fail");
    expect_member(json_object_get(failed, "divergence"), "stage", "lab.burn");
}

Test(tolerance, the_same_rounding_fails_a_device_that_offers_to_round_to_even) {
    const json_t *report = conform_with(
        "ignore_rte",
        formatted("%s %s --math exact", short_probe("rounding"), tiny_scene(FEW_SUBSTEPS)), 1);
    expect_text(json_text_at(case_with_status(report, "math.short_rounding", "Fail"), "detail"),
                "RoundingModeRTE");
    case_with_status(report, "lab.tiny.lock_step", "Fail");
}

Test(tolerance, a_legal_rounding_excuses_no_real_fault) {
    const char *fault =
        edited_shader("lab", "vent", "exact", "object.vent_floor +", "object.vent_floor + 5.0 +");
    const json_t *report =
        conform_with(formatted("%s round_everywhere", fault),
                     formatted("%s --math exact", tiny_scene(UNTIL_DETECTED)), 1);
    const json_t *failed = case_with_status(report, "lab.tiny.lock_step", "Fail");
    expect_member(json_object_get(failed, "divergence"), "stage", "lab.vent");
    row_beyond_its_bound(case_with_status(report, "lab.tiny.free_run", "Fail"), "vent floors");
}

Test(tolerance, a_vent_floor_wrong_by_five_kelvin_fails) {
    const char *fault =
        edited_shader("lab", "vent", "native", "object.vent_floor +", "object.vent_floor + 5.0 +");
    const json_t *report = native_report(fault, tiny_scene(UNTIL_DETECTED));
    const json_t *row = row_beyond_its_bound(
        case_with_status(report, "lab.tiny.native_run", "Fail"), "vent floors");
    cr_expect_float_eq(json_figure_at(row, "difference"), 5, 0.01);
    const json_t *stepped = case_with_status(report, "lab.tiny.one_step", "Fail");
    expect_member(json_object_get(stepped, "divergence"), "stage", "lab.vent");
}

Test(tolerance, a_threshold_wrong_by_two_kelvin_fails) {
    const char *fault = edited_shader("lab", "burn", "native", "temperature, old_fuse)",
                                      "temperature - 2.0, old_fuse)");
    const json_t *failed =
        case_with_status(native_report(fault, "lab.ladder"), "lab.ladder.native_run", "Fail");
    cr_expect_float_eq(
        json_figure_at(row_beyond_its_bound(failed, "ignition thresholds"), "difference"), 2, 0.25);
}

Test(tolerance, a_lost_detector_firing_fails) {
    const char *fault =
        edited_shader("lab", "watch", "native", "= fires ? excursion : 0.0", "= 0.0");
    const json_t *failed = case_with_status(native_report(fault, tiny_scene(UNTIL_DETECTED)),
                                            "lab.tiny.native_run", "Fail");
    const json_t *row = row_beyond_its_bound(failed, "detector firings");
    cr_expect(json_is_number(json_object_get(row, "reference")));
    cr_expect(json_is_null(json_object_get(row, "device")));
}
