#include "conformance/report.h"

#include "conformance/check.h"
#include "engine/registry.h"

#include <stdlib.h>
#include <time.h>

json_t *report_create(void) {
    char date[32] = "";
    const time_t now = time(NULL);
    const struct tm *utc = gmtime(&now);
    if (utc)
        strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", utc);
    json_t *revisions = json_object();
    for (size_t i = 0; systems[i]; i++)
        json_object_set_new(revisions, systems[i]->name, json_integer(systems[i]->revision));
    return json_pack("{ss si ss so ss sn s{} s[] s[]}", "format", REPORT_FORMAT, "version",
                     REPORT_VERSION, "brisance", BRISANCE_VERSION, "revisions", revisions, "date",
                     date, "verdict", "counts", "devices", "cases");
}

case_status result_status(const json_t *result) {
    return status_named(json_text_at(result, "status"));
}

bool result_needs_a_look(const json_t *result) {
    return result_status(result) != STATUS_PASS || json_object_get(result, "unexpected_pass");
}

bool result_fails(const json_t *result, bool strict) {
    const case_status status = result_status(result);
    if (strict && json_object_get(result, "unexpected_pass"))
        return true;
    return !json_object_get(result, "waiver") &&
           (status >= STATUS_FAIL || (strict && status == STATUS_QUALITY_WARNING));
}

/* A device that compiled shaders, and could run none of the scenes that it was given, has not. */
static bool passed_something(const json_t *cases, const json_t *device) {
    bool passed[2] = {false, false}, runs = false;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        if (device &&
            !json_equal(json_object_get(result, "device_index"), json_object_get(device, "index")))
            continue;
        const bool is_run =
            strncmp(json_text_at(result, "name"), COMPILE_PREFIX, strlen(COMPILE_PREFIX)) != 0;
        runs |= is_run;
        passed[is_run] |= result_status(result) <= STATUS_QUALITY_WARNING;
    }
    return passed[runs];
}

void report_conclude(json_t *report, bool missed_device) {
    const json_t *cases = json_object_get(report, "cases"),
                 *devices = json_object_get(report, "devices");
    json_int_t counts[STATUS_COUNT] = {0}, waived = 0;
    bool failed = false,
         checked = !missed_device && (json_array_size(devices) || passed_something(cases, NULL));
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        counts[result_status(result)]++;
        waived += json_object_get(result, "waiver") != NULL;
        failed |= result_fails(result, json_is_true(json_object_get(report, "strict")));
    }
    for (size_t i = 0; i < json_array_size(devices); i++)
        checked = checked && passed_something(cases, json_array_get(devices, i));
    json_t *totals = json_object_get(report, "counts");
    for (case_status status = STATUS_PASS; status < STATUS_COUNT; status++)
        json_object_set_new(totals, status_names[status], json_integer(counts[status]));
    json_object_set_new(totals, "waived", json_integer(waived));
    const char *unless_failed = checked ? VERDICT_PASS : VERDICT_UNCHECKED;
    json_object_set_new(report, "verdict", json_string(failed ? VERDICT_FAIL : unless_failed));
}

/* The earlier result of that case: on a device of the same name if there is one. */
static const json_t *earlier_result(const json_t *cases, const json_t *result) {
    const json_t *found = NULL;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *old = json_array_get(cases, i);
        if (strcmp(json_text_at(old, "name"), json_text_at(result, "name")) == 0 &&
            (!found || strcmp(json_text_at(old, "device"), json_text_at(result, "device")) == 0))
            found = old;
    }
    return found;
}

void report_compare(json_t *report, const json_t *earlier) {
    const json_t *cases = json_object_get(report, "cases");
    json_t *worse = json_array(), *better = json_array();
    json_int_t same = 0, added = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i),
                     *old = earlier_result(json_object_get(earlier, "cases"), result);
        if (!old)
            added++;
        else if (result_status(old) == result_status(result))
            same++;
        else
            json_array_append_new(result_status(result) > result_status(old) ? worse : better,
                                  json_pack("{ss ss ss ss}", "name", json_text_at(result, "name"),
                                            "device", json_text_at(result, "device"), "was",
                                            json_text_at(old, "status"), "now",
                                            json_text_at(result, "status")));
    }
    json_object_set_new(
        report, "baseline",
        json_pack("{ss ss so so sI sI sb}", "date", json_text_at(earlier, "date"), "driver",
                  json_text_at(json_array_get(json_object_get(earlier, "devices"), 0), "driver"),
                  "worse", worse, "better", better, "same", same, "new", added, "same_revisions",
                  json_equal(json_object_get(report, "revisions"),
                             json_object_get(earlier, "revisions"))));
}

void report_add_counts(text *words, const json_t *report) {
    const json_t *counts = json_object_get(report, "counts");
    for (case_status status = STATUS_PASS; status < STATUS_COUNT; status++)
        if (status == STATUS_PASS || json_figure_at(counts, status_names[status]) > 0)
            text_add(words, "%s%.0f %s", status == STATUS_PASS ? "" : ", ",
                     json_figure_at(counts, status_names[status]), status_names[status]);
    if (json_figure_at(counts, "waived") > 0)
        text_add(words, " (%.0f waived)", json_figure_at(counts, "waived"));
}

/* Takes the content, which is NULL if making it failed. */
static bool write_form(char *content, const char *folder, const char *name, failure *why) {
    char *path = content ? text_format(why, "%s/%s", folder, name) : NULL;
    const bool good = path && os_write_file(path, content, strlen(content), why);
    free(path);
    free(content);
    return good;
}

bool report_write(const json_t *report, const char *folder, failure *why) {
    char *path = text_format(why, "%s/report.json", folder);
    const bool good = path && json_write_file(path, report, why) &&
                      write_form(report_as_junit(report, why), folder, "report.xml", why) &&
                      write_form(report_as_html(report, folder, why), folder, "report.html", why);
    free(path);
    return good;
}
