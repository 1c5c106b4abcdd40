/* One bug of each class is caught by the form or the probe that is there for it. */
#include "conformance/generated.h"
#include "tests/support/vulkan/bad_driver.h"

TestSuite(compiler_bugs, .timeout = 300);

static const json_t *caught_by(const char *fault, const char *arguments, const char *name) {
    const json_t *failed = case_with_status(conform_with(fault, arguments, 1), name, "Fail");
    const char *replay = formatted("replay '%s'", json_text_at(failed, "reproducer"));
    const command_result spoilt = on_bad_driver(fault, replay),
                         sound = on_bad_driver("none", replay);
    expect_status(spoilt, 1);
    expect_status(sound, 0);
    return failed;
}

static const json_t *caught_by_form(const char *fault, const char *form) {
    return caught_by(fault, formatted("%s --form %s", few_stages_scene(), form),
                     formatted("crater.few.form.%s", form));
}

Test(compiler_bugs, each_probe_catches_its_own) {
    static const char *const probes[] = {"subgroups",  "packing",      "narrow",   "bit_fields",
                                         "remainders", "wide",         "exchange", "components",
                                         "images",     "zeroed_memory"};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        const json_t *failed = caught_by(formatted("bug name=%s", probes[i]),
                                         formatted("%s --math exact", short_probe(probes[i])),
                                         formatted("math.short_%s", probes[i]));
        expect_member(failed, "stage", formatted("math.%s", probes[i]));
    }
}

Test(compiler_bugs, each_form_catches_its_own) {
    static const char *const rows[][2] = {{"bug name=group_size", "group_67"},
                                          {"bug name=calls", "unoptimized"},
                                          {"bug name=spill", "pressure"},
                                          {"bug name=addresses", "addresses"},
                                          {"short_range", "robust"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        caught_by_form(rows[i][0], rows[i][1]);
        conform_with(rows[i][0], formatted("%s --math exact --exclude '*_run'", few_stages_scene()),
                     0);
    }
}

Test(compiler_bugs, rewrites_are_reduced_to_the_one_that_matters) {
    const json_t *failed = caught_by_form("bug name=dead_branch", "rewritten");
    const json_t *kept_ones = json_object_get(json_object_get(failed, "divergence"), "rewrites");
    cr_expect_eq(json_array_size(kept_ones), 1);
    expect_member(json_array_get(kept_ones, 0), "kind", "a dead branch that gives another operand");
    expect_text(json_text_at(json_array_get(kept_ones, 0), "file"), "shaders/");
}

Test(compiler_bugs, a_tuned_run_has_a_reproducer) {
    const json_t *failed =
        caught_by("swap stage=lab_advance", formatted("%s --form tuned", tiny_scene(FEW_SUBSTEPS)),
                  "lab.tiny.form.tuned");
    expect_text(json_text_at(failed, "detail"), "that is in the form");
}

Test(compiler_bugs, every_form_is_valid_vulkan) {
    const json_t *report =
        conform_with("none", formatted("%s --form generated --validate", few_stages_scene()), 0);
    for (const generated_form *form = generated_forms; form->name; form++)
        case_with_status(report, formatted("crater.few.form.%s", form->name), "Pass");
}

Test(compiler_bugs, a_missing_feature_is_named) {
    static const char *const rows[][2] = {
        {"math.wide", "shaderInt64"},
        {"math.narrow", "shaderInt8"},
        {"math.subgroups", "VK_SUBGROUP_FEATURE_VOTE_BIT"},
        {"math.zeroed_memory", "shaderZeroInitializeWorkgroupMemory"},
        {"crater.mended.form.addresses", "bufferDeviceAddress"},
        {"crater.mended.form.robust", "robustBufferAccess"}};
    const char *names = "math.stores crater.mended.lock_step";
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        names = formatted("%s %s", names, rows[i][0]);
    const json_t *report = conform_with("no_features", names, 0);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_text(json_text_at(case_with_status(report, rows[i][0], "NotSupported"), "detail"),
                    rows[i][1]);
}
