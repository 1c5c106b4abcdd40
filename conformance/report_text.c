/* The report as a terminal shows it: the tables, what went wrong, and the verdict last. */
#include "conformance/report.h"
#include "conformance/rows.h"
#include "engine/registry.h"

#include <stdio.h>

enum { LINE_WIDTH = 100, LABEL_WIDTH = 50 };

/* The length of a case's name without its check. */
static int scene_length(const json_t *result) {
    const char *name = json_text_at(result, "name"), *dot = strrchr(name, '.');
    return dot ? (int)(dot - name) : 0;
}

/* A scene's exact and native runs have the same rows; the native ones, which come later, say more.
 */
static bool is_superseded(const json_t *cases, size_t index) {
    const json_t *result = json_array_get(cases, index);
    for (size_t i = index + 1; i < json_array_size(cases); i++) {
        const json_t *later = json_array_get(cases, i);
        if (json_object_get(later, "rows") && scene_length(later) == scene_length(result) &&
            strncmp(json_text_at(later, "name"), json_text_at(result, "name"),
                    (size_t)scene_length(result) + 1) == 0 &&
            json_equal(json_object_get(later, "device_index"),
                       json_object_get(result, "device_index")))
            return rows_beyond(json_object_get(result, "rows")) == 0;
    }
    return false;
}

static const char *remark_on(const json_t *row) {
    if (row_needed_rerun(row))
        return "  as a rerun";
    return row_is_within(row) ? "" : "  BEYOND";
}

static void add_table(text *out, const json_t *cases, const json_t *device, const char *table) {
    text_add(out, "\n%-*s %10s %10s %10s %10s\n", LABEL_WIDTH + 2, table, "reference", "device",
             "difference", "bound");
    const size_t empty = out->length;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i), *rows = json_object_get(result, "rows");
        if (!rows ||
            !json_equal(json_object_get(result, "device_index"),
                        json_object_get(device, "index")) ||
            is_superseded(cases, i))
            continue;
        for (size_t k = 0; k < json_array_size(rows); k++) {
            const json_t *row = json_array_get(rows, k);
            if (strcmp(json_text_at(row, "table"), table) != 0)
                continue;
            const row_cells cells = row_format(row);
            char label[256];
            snprintf(label, sizeof label, "%.*s, %s", scene_length(result),
                     json_text_at(result, "name"), json_text_at(row, "label"));
            text_add(out, "  %-*s %10s %10s %10s %10s%s\n", LABEL_WIDTH, label, cells.reference,
                     cells.device, cells.difference, cells.bound, remark_on(row));
        }
    }
    if (out->length == empty)
        text_add(out, "  nothing measured\n");
}

static void add_device(text *out, const json_t *cases, const json_t *device) {
    text_add(out, "device %.0f: %s; %s; Vulkan %s\n", json_figure_at(device, "index"),
             json_text_at(device, "label"), json_text_at(device, "driver"),
             json_text_at(device, "api"));
    bool measured = false;
    for (size_t i = 0; i < json_array_size(cases); i++)
        measured |= text_ends_with(json_text_at(json_array_get(cases, i), "name"), "_run");
    for (size_t i = 0; measured && systems[i]; i++)
        for (const char *const *table = systems[i]->shown_tables; table && *table; table++)
            add_table(out, cases, device, *table);
    text_add(out, "\n");
}

static void add_wrapped(text *out, const char *words) {
    for (size_t column = 0; *words; words += strspn(words, " ")) {
        const size_t length = strcspn(words, " ");
        const bool breaks = column == 0 || column + length >= LINE_WIDTH;
        text_add(out, "%s%.*s", breaks ? "\n    " : " ", (int)length, words);
        column = (breaks ? 4 : column + 1) + length;
        words += length;
    }
}

static void add_trouble(text *out, const json_t *result, const json_t *previous) {
    text_add(out, "%s %s", json_text_at(result, "status"), json_text_at(result, "name"));
    if (*json_text_at(result, "device"))
        text_add(out, " on %s", json_text_at(result, "device"));
    if (strcmp(json_text_at(result, "detail"), json_text_at(previous, "detail")) == 0)
        text_add(out, ": likewise");
    else
        add_wrapped(out, json_text_at(result, "detail"));
    static const char *const extras[][2] = {{"waiver", "waived:"},
                                            {"unexpected_pass", "an unexpected pass:"},
                                            {"scene_file", "scene:"}};
    for (size_t i = 0; i < COUNT_OF(extras); i++)
        if (*json_text_at(result, extras[i][0]))
            text_add(out, "\n    %s %s", extras[i][1], json_text_at(result, extras[i][0]));
    text_add(out, "\n");
    report_add_fault(out, result, "    ");
}

static void add_baseline(text *out, const json_t *baseline) {
    static const char *const ways[] = {"worse", "better"};
    text_add(out, "since %s (%s): %zu worse, %zu better, %.0f the same, %.0f new\n",
             json_text_at(baseline, "driver"), json_text_at(baseline, "date"),
             json_array_size(json_object_get(baseline, "worse")),
             json_array_size(json_object_get(baseline, "better")), json_figure_at(baseline, "same"),
             json_figure_at(baseline, "new"));
    if (json_is_false(json_object_get(baseline, "same_revisions")))
        text_add(
            out,
            "  that report is of other model revisions, so a change need not be the driver's\n");
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        const json_t *changes = json_object_get(baseline, ways[way]);
        for (size_t i = 0; i < json_array_size(changes); i++) {
            const json_t *change = json_array_get(changes, i);
            text_add(out, "  %-6s %s: %s, was %s\n", ways[way], json_text_at(change, "name"),
                     json_text_at(change, "now"), json_text_at(change, "was"));
        }
    }
}

char *report_as_text(const json_t *report, failure *why) {
    const json_t *cases = json_object_get(report, "cases"),
                 *devices = json_object_get(report, "devices"),
                 *waivers = json_object_get(report, "waivers");
    text out = {0};
    for (size_t i = 0; i < json_array_size(devices); i++)
        add_device(&out, cases, json_array_get(devices, i));
    const json_t *previous = NULL;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        /* With no device at all, the note below says so once. */
        if (!result_needs_a_look(result) || !*json_text_at(result, "device"))
            continue;
        add_trouble(&out, result, previous);
        previous = result;
    }
    for (size_t i = 0; i < json_array_size(waivers); i++)
        if (json_is_false(json_object_get(json_array_get(waivers, i), "used")) &&
            !json_is_true(json_object_get(json_array_get(waivers, i), "flaky")))
            text_add(&out, "the waiver on line %.0f (%s) was not needed\n",
                     json_figure_at(json_array_get(waivers, i), "line"),
                     json_text_at(json_array_get(waivers, i), "case"));
    if (json_object_get(report, "baseline"))
        add_baseline(&out, json_object_get(report, "baseline"));
    if (json_object_get(report, "note"))
        text_add(&out, "%s\n", json_text_at(report, "note"));

    const char *outcome = json_text_at(report, "verdict");
    const char *unless_passed = strcmp(outcome, VERDICT_FAIL) == 0 ? "FAIL" : "NOT CHECKED";
    text_add(&out, "%s%s: ", previous ? "\n" : "",
             strcmp(outcome, VERDICT_PASS) == 0 ? "PASS" : unless_passed);
    report_add_counts(&out, report);
    text_add(&out, " in %.0f s", json_figure_at(report, "seconds"));
    for (size_t i = 0; i < json_array_size(devices); i++)
        text_add(&out, "%s%s", i ? " and " : " on ",
                 json_text_at(json_array_get(devices, i), "label"));
    text_add(&out, "\n");
    return text_finish(&out, why);
}
