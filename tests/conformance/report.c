/* The report's verdict, baseline, waivers and forms, on made-up results. */
#include "conformance/report.h"
#include "conformance/waivers.h"
#include "tests/support/support.h"

#define HOSTILE "<b>&\"'`touch ran`"

static json_t *report_of(const char *const (*cases)[2], size_t count) {
    json_t *report = parsed("{}"), *fresh = report_create();
    json_object_update_new(report, fresh);
    json_object_set_new(report, "seconds", json_real(1));
    json_array_append_new(json_object_get(report, "devices"),
                          json_pack("{si ss ss ss}", "index", 0, "label", "Card " HOSTILE, "driver",
                                    "Acme 1.2", "api", "1.1.0"));
    for (size_t i = 0; i < count; i++)
        json_array_append_new(json_object_get(report, "cases"),
                              json_pack("{ss ss ss ss si ss sf}", "name", cases[i][0], "status",
                                        cases[i][1], "device", "Card " HOSTILE, "driver",
                                        "Acme 1.2", "device_index", 0, "detail", HOSTILE, "seconds",
                                        0.5));
    return report;
}

static json_t *case_at(const json_t *report, size_t index) {
    return json_array_get(json_object_get(report, "cases"), index);
}

static const char *verdict_of(json_t *report) {
    report_conclude(report, false);
    return json_text_at(report, "verdict");
}

Test(report, the_verdict_follows_the_worst_case) {
    static const char *const expected[][3] = {
        {"Pass", "NotSupported", "pass"},   {"NotSupported", "NotSupported", "not checked"},
        {"QualityWarning", "Pass", "pass"}, {"Pass", "Fail", "fail"},
        {"Crash", "Pass", "fail"},          {"Pass", "Timeout", "fail"},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const char *const cases[][2] = {{"a", expected[i][0]}, {"b", expected[i][1]}};
        cr_expect_str_eq(verdict_of(report_of(cases, 2)), expected[i][2], "row %zu", i);
    }
}

Test(report, a_waiver_needs_both_its_case_and_its_driver) {
    failure why;
    json_t *waivers = waivers_read(
        write_scratch("waivers.yaml",
                      "version: 1\nwaivers:\n"
                      "  - {case: 'lab.*', driver: other, reason: not this driver}\n"
                      "  - {case: 'lab.*.free_run', driver: acme 1, reason: their bug 7}\n"),
        &why);
    cr_assert_not_null(waivers, "%s", why.message);
    const char *const cases[][2] = {
        {"lab.a.lock_step", "Pass"}, {"lab.a.free_run", "Fail"}, {"lab.a.one_step", "Fail"}};
    json_t *report = report_of(cases, 3);
    json_object_set_new(report, "waivers", waivers);
    waivers_apply(waivers, case_at(report, 1));
    waivers_apply(waivers, case_at(report, 2));
    cr_expect_str_eq(verdict_of(report), "fail");
    json_array_remove(json_object_get(report, "cases"), 2);
    cr_expect_str_eq(verdict_of(report), "pass");
    const char *summary = kept(report_as_text(report, &why), free);
    expect_text(summary, "waived: their bug 7");
    expect_text(summary, "the waiver on line 3 (lab.*) was not needed");
    expect_text(summary, "PASS: 1 Pass, 1 Fail (1 waived)");
}

Test(report, a_baseline_lists_what_got_worse_or_better) {
    const char *const was[][2] = {{"a", "Pass"}, {"b", "Crash"}, {"c", "Pass"}};
    const char *const now[][2] = {
        {"a", "QualityWarning"}, {"b", "Pass"}, {"c", "Pass"}, {"d", "Pass"}};
    json_t *report = report_of(now, 4), *earlier = report_of(was, 3);
    json_object_set_new(earlier, "revisions", json_object());
    report_conclude(report, false);
    report_compare(report, earlier);
    failure why;
    const char *summary = kept(report_as_text(report, &why), free);
    expect_text(summary, "1 worse, 1 better, 1 the same, 1 new");
    expect_text(summary, "worse  a: QualityWarning, was Pass");
    expect_text(summary, "better b: Pass, was Crash");
    expect_text(summary, "other model revisions");
}

Test(report, users_text_stays_text_in_every_form) {
    const char *const cases[][2] = {
        {"lab." HOSTILE ".native_run", "Fail"}, {"b", "Crash"}, {"c", "NotSupported"}};
    json_t *report = report_of(cases, 3);
    json_object_set_new(case_at(report, 0), "timeline",
                        json_pack("{s[{ss ss sf}] s[]}", "reference", "object", HOSTILE, "kind",
                                  "vent", "time", 0.2, "device"));
    json_object_set_new(case_at(report, 0), "rows",
                        json_pack("[{ss ss sf sf}]", "table", "vent floors", "label", HOSTILE,
                                  "reference", 1.0, "bound", 1.0));
    report_conclude(report, false);
    failure why;
    cr_assert(report_write(report, scratch("."), &why), "%s", why.message);

    cr_expect_str_eq(json_text_at(case_at(parsed(read_whole(scratch("report.json"))), 0), "detail"),
                     HOSTILE);
    expect_text(shell("xmllint --xpath 'string(//failure/@message)' report.xml").out,
                "Fail: " HOSTILE);
    expect_text(
        shell("xmllint --xpath 'concat(//@tests, //@failures, //@errors, //@skipped)' report.xml")
            .out,
        "3111");
    const char *page = read_whole(scratch("report.html"));
    cr_expect_null(strstr(page, "<b>&\""));
    expect_text(page, "src=\"data:image/svg+xml;base64,");
    expect_status(shell("xmllint --noout plots/*.svg"), 0);
    cr_expect_not(os_is_file(scratch("ran")) || os_is_file("ran"));
}
