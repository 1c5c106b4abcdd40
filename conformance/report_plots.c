/* A case's plots: error by substep, and the two runs' events side by side. */
#include "conformance/report.h"
#include "formats/markup.h"
#include "formats/packed.h"
#include "render/plot.h"

#include <stdlib.h>

enum { MAX_PICTURE_BYTES = 64 << 20 };

static void add_errors(text *data, const json_t *errors) {
    text_add(data, "$errors << END\n");
    for (size_t i = 0; i < json_array_size(errors); i++) {
        const json_t *point = json_array_get(errors, i);
        text_add(data, "%.0f %g\n", json_number_value(json_array_get(point, 0)),
                 json_number_value(json_array_get(point, 1)));
    }
    text_add(data, "END\n");
}

/* One line of the timeline for each object and kind, in order of first appearance. */
static void add_events(text *data, const char *run, const json_t *events, json_t *lines) {
    text_add(data, "$%s << END\n", run);
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *happened = json_array_get(events, i);
        const char *object = json_text_at(happened, "object");
        json_t *label =
            json_sprintf("%s%s%s", object, *object ? ": " : "", json_text_at(happened, "kind"));
        if (!json_object_get(lines, json_string_value(label)))
            json_object_set_new(lines, json_string_value(label),
                                json_integer((json_int_t)json_object_size(lines)));
        text_add(data, "%g %.0f\n", json_figure_at(happened, "time"),
                 json_figure_at(lines, json_string_value(label)));
        json_decref(label);
    }
    text_add(data, "NaN NaN\nEND\n"); /* gnuplot refuses an empty block */
}

static bool add_timeline(text *data, const json_t *timeline) {
    json_t *lines = json_object(), *line = NULL;
    add_events(data, "reference", json_object_get(timeline, "reference"), lines);
    add_events(data, "device", json_object_get(timeline, "device"), lines);
    text_add(data, "line_count = %zu\nset ytics (", json_object_size(lines));
    const char *label = NULL;
    json_object_foreach (lines, label, line) {
        text_add(data, "%s", json_integer_value(line) ? ", " : "");
        plot_add_string(data, label);
        text_add(data, " %lld", (long long)json_integer_value(line));
    }
    text_add(data, ")\n");
    const bool any = json_object_size(lines) > 0;
    json_decref(lines);
    return any;
}

static bool embed_picture(text *page, const char *folder, const char *name, failure *why) {
    size_t size = 0;
    char *path = text_format(why, "%s/%s.svg", folder, name);
    char *picture = path ? os_read_file(path, MAX_PICTURE_BYTES, &size, why) : NULL;
    if (picture) {
        markup_add(page, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,", name);
        text_add_base64(page, picture, size);
        text_add(page, "\">\n");
    }
    free(picture);
    free(path);
    return picture != NULL;
}

/* Takes the data. */
static bool add_plot(text *page, const json_t *result, const char *script, text *data,
                     const char *folder, failure *why) {
    text_add(data, "set title ");
    plot_add_string(data, json_text_at(result, "name"));
    char *finished = text_finish(data, why), *plots = text_format(why, "%s/plots", folder);
    char *name = text_format(why, "%s.device%.0f.%s", json_text_at(result, "name"),
                             json_figure_at(result, "device_index"), script);
    bool drawn = false;
    const bool good = finished && plots && name && os_make_folder(plots, why) &&
                      plot_draw(script, finished, plots, name, &drawn, why) &&
                      (!drawn || embed_picture(page, plots, name, why));
    if (good && !drawn)
        markup_add(page, "<p>gnuplot is not installed; plots/%s.gp holds this plot's data.</p>\n",
                   name);
    free(name);
    free(plots);
    free(finished);
    return good;
}

bool report_add_plots(text *page, const json_t *result, const char *folder, failure *why) {
    text data = {0};
    if (json_array_size(json_object_get(result, "errors"))) {
        add_errors(&data, json_object_get(result, "errors"));
        return add_plot(page, result, "errors", &data, folder, why);
    }
    if (add_timeline(&data, json_object_get(result, "timeline")))
        return add_plot(page, result, "timeline", &data, folder, why);
    free(data.data);
    return true;
}
