/* The report as JUnit XML: a test suite for `ref` and one for each device. */
#include "conformance/report.h"
#include "formats/markup.h"

typedef enum { PASSED, FAILED, ERRED, SKIPPED, OUTCOME_COUNT } outcome;

static outcome outcome_of(const json_t *result, bool strict) {
    if (result_fails(result, strict))
        return result_status(result) > STATUS_FAIL ? ERRED : FAILED;
    return result_status(result) > STATUS_QUALITY_WARNING ? SKIPPED : PASSED;
}

static bool ran_on(const json_t *result, const json_t *device) {
    const json_t *index = json_object_get(result, "device_index");
    return device ? json_equal(index, json_object_get(device, "index")) : json_is_null(index);
}

static void add_case(text *out, const json_t *result, outcome ending) {
    static const char *const elements[OUTCOME_COUNT] = {NULL, "failure", "error", "skipped"};
    markup_add(out, "    <testcase name=\"%s\" classname=\"%s\"", json_text_at(result, "name"),
               json_text_at(result, "device"));
    text_add(out, " time=\"%.3f\">\n", json_figure_at(result, "seconds"));
    if (ending != PASSED)
        markup_add(out, "      <%s message=\"%s: %s\"/>\n", elements[ending],
                   json_text_at(result, "status"), json_text_at(result, "detail"));
    markup_add(out, "      <system-out>%s: %s", json_text_at(result, "status"),
               json_text_at(result, "detail"));
    if (json_object_get(result, "waiver"))
        markup_add(out, "\nwaived: %s", json_text_at(result, "waiver"));
    if (json_object_get(result, "unexpected_pass"))
        markup_add(out, "\nan unexpected pass: %s", json_text_at(result, "unexpected_pass"));
    if (*json_text_at(result, "reproducer"))
        markup_add(out, "\n[[ATTACHMENT|%s]]", json_text_at(result, "reproducer"));
    text_add(out, "</system-out>\n    </testcase>\n");
}

static void add_suite(text *out, const json_t *report, const json_t *device) {
    const json_t *cases = json_object_get(report, "cases");
    const bool strict = json_is_true(json_object_get(report, "strict"));
    size_t counts[OUTCOME_COUNT] = {0}, total = 0;
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (ran_on(json_array_get(cases, i), device)) {
            counts[outcome_of(json_array_get(cases, i), strict)]++;
            total++;
        }
    if (total == 0)
        return;
    markup_add(out, "  <testsuite name=\"%s\" timestamp=\"%s\"",
               device ? json_text_at(device, "label") : "ref", json_text_at(report, "date"));
    text_add(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n", total,
             counts[FAILED], counts[ERRED], counts[SKIPPED]);
    markup_add(out, "    <properties>\n      <property name=\"brisance\" value=\"%s\"/>\n",
               json_text_at(report, "brisance"));
    if (device)
        markup_add(out,
                   "      <property name=\"device\" value=\"%s\"/>\n      <property "
                   "name=\"driver\" value=\"%s\"/>\n",
                   json_text_at(device, "label"), json_text_at(device, "driver"));
    text_add(out, "    </properties>\n");
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (ran_on(json_array_get(cases, i), device))
            add_case(out, json_array_get(cases, i), outcome_of(json_array_get(cases, i), strict));
    text_add(out, "  </testsuite>\n");
}

char *report_as_junit(const json_t *report, failure *why) {
    const json_t *devices = json_object_get(report, "devices");
    text out = {0};
    text_add(
        &out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"brisance conform\">\n");
    add_suite(&out, report, NULL);
    for (size_t i = 0; i < json_array_size(devices); i++)
        add_suite(&out, report, json_array_get(devices, i));
    /* Skipped cases alone would read as green. */
    if (strcmp(json_text_at(report, "verdict"), VERDICT_UNCHECKED) == 0)
        markup_add(
            &out,
            "  <testsuite name=\"verdict\" tests=\"1\" failures=\"0\" errors=\"1\" skipped=\"0\">\n"
            "    <testcase name=\"device\"><error message=\"nothing could be checked. "
            "%s\"/></testcase>\n  </testsuite>\n",
            json_text_at(report, "note"));
    text_add(&out, "</testsuites>\n");
    return text_finish(&out, why);
}
