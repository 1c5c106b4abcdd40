/* Every script is given the same things: `heading`, `element`, `series` (a count), the array
 * `titles`, the block $data with an index for each series, and `longest`, the most stages in one.
 */
#include "bench/report.h"
#include "render/plot.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    text titles, rows;
    size_t series, longest;
} chart;

typedef struct {
    const char *folder;
    bool all_drawn;
} gallery;

static void begin_series(chart *target, const char *title, const timing *entry) {
    failure ignored;
    char *marked = text_format(&ignored, "%s%s", title,
                               entry->verdict.status == STATUS_PASS ? "" : ", QualityWarning");
    text_add(&target->titles, "titles[%zu] = ", ++target->series);
    plot_add_string(&target->titles, marked ? marked : title);
    text_add(&target->titles, "\n");
    text_add(&target->rows, "%s", target->series > 1 ? "\n\n" : "");
    free(marked);
}

/* Takes the chart. One with no series is not drawn. */
static bool hang(gallery *wall, chart *made, const char *script, const char *subject,
                 const char *element_name, failure *why) {
    char *titles = text_finish(&made->titles, why), *rows = text_finish(&made->rows, why);
    text header = {0};
    text_add(&header, "heading = ");
    plot_add_string(&header, subject);
    text_add(&header,
             "\nelement = '%s'\nseries = %zu\nlongest = %zu\narray titles[series]\n%s"
             "$data << END\n%sEND\n",
             element_name, made->series, made->longest, titles ? titles : "", rows ? rows : "");
    char *data = text_finish(&header, why), *name = text_format(why, "%s.%s", subject, script);
    bool drawn = true;
    const bool good = titles && rows && data && name &&
                      (!made->series || plot_draw(script, data, wall->folder, name, &drawn, why));
    wall->all_drawn &= drawn;
    free(name);
    free(data);
    free(rows);
    free(titles);
    return good;
}

/* A row is a stage: its name, seconds, spread, and share of the copy's bandwidth. */
static chart stage_chart(const trial *timed) {
    chart made = {0};
    for (size_t i = 0; i < timed->timing_count; i++) {
        const timing *entry = &timed->timings[i];
        if (!timing_counts(entry) || !(timing_stage_sum(entry) > 0))
            continue;
        begin_series(&made, entry->variant->title, entry);
        made.longest = entry->stage_count > made.longest ? entry->stage_count : made.longest;
        for (size_t k = 0; k < entry->stage_count; k++) {
            const stage_timing *row = &entry->stages[k];
            const double share = stage_bandwidth(row) / entry->variant->copy_bandwidth;
            text_add(&made.rows, "%s %g %g %g\n", row->name, samples_median(&row->seconds),
                     samples_spread(&row->seconds), isfinite(share) ? share : 0);
        }
    }
    return made;
}

static void add_thread_row(chart *target, const timing *entry) {
    text_add(&target->rows, "%d %g %g\n", entry->variant->options.ref.threads, timing_median(entry),
             samples_spread(&entry->seconds));
}

/* A row is a number of threads, seconds and spread. The main variant has the most threads. */
static chart thread_chart(const trial *timed) {
    chart made = {0};
    const timing *usual = trial_ref(timed);
    for (size_t i = 0; usual && i < timed->timing_count; i++) {
        const timing *entry = &timed->timings[i];
        if (entry->variant->role != VARIANT_THREADS || !timing_counts(entry))
            continue;
        if (!made.series)
            begin_series(&made, usual->variant->title, usual);
        add_thread_row(&made, entry);
    }
    if (made.series)
        add_thread_row(&made, usual);
    return made;
}

/* A row is a number of elements, seconds and spread. */
static chart scaling_chart(const trial *points, size_t count) {
    chart made = {0};
    for (size_t i = 0; i < points->timing_count; i++) {
        const timing *worst = NULL;
        for (const trial *point = points; point < points + count; point++)
            if (timing_counts(&point->timings[i]) &&
                (!worst || point->timings[i].verdict.status > worst->verdict.status))
                worst = &point->timings[i];
        if (!worst)
            continue;
        begin_series(&made, worst->variant->title, worst);
        for (const trial *point = points; point < points + count; point++)
            if (timing_counts(&point->timings[i]))
                text_add(
                    &made.rows, "%llu %g %g\n", (unsigned long long)point->scene->facts.elements,
                    timing_median(&point->timings[i]), samples_spread(&point->timings[i].seconds));
    }
    return made;
}

static bool plot_scene(gallery *wall, const trial *timed, failure *why) {
    static const struct {
        const char *script;
        chart (*make)(const trial *timed);
    } plots[] = {{"stages", stage_chart}, {"limit", stage_chart}, {"threads", thread_chart}};
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        chart made = plots[i].make(timed);
        if (!hang(wall, &made, plots[i].script, timed->scene->name,
                  timed->scene->system->element_name, why))
            return false;
    }
    return true;
}

static bool plot_sweep(gallery *wall, const trial *points, size_t count, failure *why) {
    const system_kind *system = points->scene->system;
    char *subject = text_format(why, "%s.%s", system->name, points->family->name);
    if (!subject)
        return false;
    chart made = scaling_chart(points, count);
    const bool good = hang(wall, &made, "scaling", subject, system->element_name, why);
    free(subject);
    return good;
}

bool report_plots(const report *source, const char *folder, bool *all_drawn, failure *why) {
    gallery wall = {folder, true};
    bool good = true;
    for (size_t i = 0; good && i < source->results->count;) {
        const trial *first = &source->results->trials[i];
        const size_t points = agenda_sweep_length(source->results, i);
        good = points ? plot_sweep(&wall, first, points, why) : plot_scene(&wall, first, why);
        i += points ? points : 1;
    }
    *all_drawn = wall.all_drawn;
    return good;
}
