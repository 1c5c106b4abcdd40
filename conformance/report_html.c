/* The report as one page that needs no other file. */
#include "conformance/report.h"
#include "conformance/rows.h"
#include "formats/markup.h"

#include <stdlib.h>

static const char style[] =
    "body{font:15px/1.45 system-ui,sans-serif;max-width:62em;margin:2em auto;padding:0 "
    "1em;color:#1c2026}"
    "table{border-collapse:collapse;width:100%;margin:.6em 0}"
    "th,td{text-align:left;vertical-align:top;padding:.2em .6em;border-bottom:1px solid #dde}"
    ".figures td+td,.figures th+th{text-align:right;width:7em;font-variant-numeric:tabular-nums}"
    "img{max-width:100%}summary{cursor:pointer;padding:.2em 0}small{color:#566}"
    "pre{font-size:12px;background:#f3f4f7;padding:.6em;white-space:pre-wrap;"
    "overflow-wrap:anywhere;user-select:all}"
    ".Pass,.pass{color:#087443}.QualityWarning,.NotSupported,.not{color:#9a6700}"
    ".Fail,.Crash,.Timeout,.fail{color:#c4210f;font-weight:600}";

static void add_heading(text *page, const json_t *report) {
    const json_t *devices = json_object_get(report, "devices");
    markup_add(page, "<h1>Brisance conformance: <span class=\"%s\">%s</span></h1>\n<p>",
               json_text_at(report, "verdict"), json_text_at(report, "verdict"));
    report_add_counts(page, report);
    markup_add(page, ". Brisance %s, %s. %s</p>\n", json_text_at(report, "brisance"),
               json_text_at(report, "date"), json_text_at(report, "note"));
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        markup_add(page, "<p><b>%s</b>: %s, Vulkan %s</p>\n", json_text_at(device, "label"),
                   json_text_at(device, "driver"), json_text_at(device, "api"));
    }
}

static void add_baseline(text *page, const json_t *baseline) {
    static const char *const ways[] = {"worse", "better"};
    markup_add(page, "<h2>Since %s</h2>\n<ul>\n", json_text_at(baseline, "driver"));
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        const json_t *changes = json_object_get(baseline, ways[way]);
        for (size_t i = 0; i < json_array_size(changes); i++) {
            const json_t *change = json_array_get(changes, i);
            markup_add(page, "<li>%s is %s: %s, was %s</li>\n", json_text_at(change, "name"),
                       ways[way], json_text_at(change, "now"), json_text_at(change, "was"));
        }
    }
    text_add(page, "<li>%.0f cases are the same, and %.0f are new</li>\n</ul>\n",
             json_figure_at(baseline, "same"), json_figure_at(baseline, "new"));
}

static void add_name(text *page, const json_t *report, const json_t *result) {
    markup_add(page, "%s", json_text_at(result, "name"));
    if (json_array_size(json_object_get(report, "devices")) > 1)
        markup_add(page, " <small>%s</small>", json_text_at(result, "device"));
}

/* One click selects it all, for a bug report. */
static void add_fault(text *page, const json_t *result) {
    text lines = {0};
    report_add_fault(&lines, result, "");
    if (lines.length)
        markup_add(page, "<pre>%s on %s, %s\n%s</pre>", json_text_at(result, "name"),
                   json_text_at(result, "device"), json_text_at(result, "driver"), lines.data);
    free(lines.data);
}

static void add_cases(text *page, const json_t *report, const char *title, bool passed) {
    const json_t *cases = json_object_get(report, "cases");
    bool any = false;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        if (result_needs_a_look(result) == passed)
            continue;
        if (!any)
            markup_add(
                page,
                "<h2>%s</h2>\n<table>\n<tr><th>Case</th><th>Status</th><th>Detail</th></tr>\n",
                title);
        any = true;
        text_add(page, "<tr><td>");
        add_name(page, report, result);
        markup_add(page, "</td><td class=\"%s\">%s</td><td>%s", json_text_at(result, "status"),
                   json_text_at(result, "status"), json_text_at(result, "detail"));
        if (json_object_get(result, "waiver"))
            markup_add(page, "<br>Waived: %s", json_text_at(result, "waiver"));
        if (json_object_get(result, "unexpected_pass"))
            markup_add(page, "<br>An unexpected pass: %s", json_text_at(result, "unexpected_pass"));
        add_fault(page, result);
        text_add(page, "</td></tr>\n");
    }
    text_add(page, "%s", any ? "</table>\n" : "");
}

static bool opens_table(const json_t *rows, size_t index) {
    size_t first = 0;
    while (!json_equal(json_object_get(json_array_get(rows, first), "table"),
                       json_object_get(json_array_get(rows, index), "table")))
        first++;
    return first == index;
}

static void add_table(text *page, const json_t *rows, const char *table) {
    markup_add(page,
               "<table "
               "class=\"figures\">\n<tr><th>%s</th><th>reference</th><th>device</"
               "th><th>difference</th><th>bound</th></tr>\n",
               table);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const row_cells cells = row_format(row);
        if (strcmp(json_text_at(row, "table"), table) == 0)
            markup_add(
                page,
                "<tr class=\"%s\"><td>%s%s</td><td>%s</td><td>%s</td><td>%s</td><td>%s</td></tr>\n",
                row_is_within(row) ? "" : "Fail", json_text_at(row, "label"),
                row_needed_rerun(row) ? " (as a rerun)" : "", cells.reference, cells.device,
                cells.difference, cells.bound);
    }
    text_add(page, "</table>\n");
}

static bool add_figures(text *page, const json_t *report, const json_t *result, const char *folder,
                        failure *why) {
    const json_t *rows = json_object_get(result, "rows");
    if (!json_array_size(rows) && !json_array_size(json_object_get(result, "errors")))
        return true;
    text_add(page, "<details%s><summary>", result_status(result) == STATUS_PASS ? "" : " open");
    add_name(page, report, result);
    markup_add(page, " <small>%s</small></summary>\n", json_text_at(result, "status"));
    if (!report_add_plots(page, result, folder, why))
        return false;
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (opens_table(rows, i))
            add_table(page, rows, json_text_at(json_array_get(rows, i), "table"));
    text_add(page, "</details>\n");
    return true;
}

char *report_as_html(const json_t *report, const char *folder, failure *why) {
    const json_t *cases = json_object_get(report, "cases");
    text page = {0};
    text_add(&page,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Brisance "
             "conformance</title>\n<style>%s</style>\n",
             style);
    add_heading(&page, report);
    if (json_object_get(report, "baseline"))
        add_baseline(&page, json_object_get(report, "baseline"));
    add_cases(&page, report, "Cases to look at", false);
    text_add(&page, "<h2>Plots and figures</h2>\n");
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (!add_figures(&page, report, json_array_get(cases, i), folder, why)) {
            free(page.data);
            return NULL;
        }
    add_cases(&page, report, "Cases that passed", true);
    text_add(&page, "</html>\n");
    return text_finish(&page, why);
}
