#include "bench/baseline.h"
#include "bench/crossover.h"
#include "bench/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define PERCENT 100.0
#define NOISY_SPREAD 0.2
#define GIGA 1e9
#define MEGA 1e6
enum { TITLE_WIDTH = 30 };

typedef struct {
    char words[32];
} cell;

/* Three significant digits, in the unit that suits. */
static cell duration(double seconds) {
    static const char *const units[] = {"s ", "ms", "us", "ns"};
    size_t unit = 0;
    for (; seconds < 1 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    cell made;
    snprintf(made.words, sizeof made.words, "%.*f %s", (seconds < 100) + (seconds < 10), seconds,
             units[unit]);
    return made;
}

static void add_time(text *out, const samples *seconds) {
    text_add(out, " %9s", duration(samples_median(seconds)).words);
    if (seconds->count > 1)
        text_add(out, " %5.1f%%", PERCENT * samples_spread(seconds));
    else
        text_add(out, " %6s", "-");
}

static void add_change(text *out, const report *source, const trial *timed, const timing *entry,
                       const stage_timing *row) {
    const change found = baseline_compare(
        source->baseline, benchmark_name_of(timed, entry, row ? row->name : NULL).words, timed,
        row ? &row->seconds : &entry->seconds);
    if (found.kind == CHANGE_INCOMPARABLE)
        text_add(out, "  (the baseline timed other work)");
    else if (found.kind == CHANGE_NOISE)
        text_add(out, "  %+.1f%%", PERCENT * found.share);
    else if (found.kind != CHANGE_UNKNOWN)
        text_add(out, "  %+.1f%% %s", PERCENT * found.share,
                 found.kind == CHANGE_SLOWER ? "SLOWER" : "FASTER");
    else if (source->baseline)
        text_add(out, "  (not in the baseline)");
}

static int title_width(const lineup *variants) {
    size_t width = TITLE_WIDTH;
    for (const variant *next = variants->items; next < variants->items + variants->count; next++)
        width = strlen(next->title) > width ? strlen(next->title) : width;
    return (int)width;
}

static void add_timing_header(text *out, const report *source, const char *first_column,
                              const scene *timed) {
    text_add(out, "  %-*s %9s %6s %4s %9s %10s %7s\n", title_width(source->variants), first_column,
             "a substep", "spread", "runs", timed->system->element_name, "bytes each", "speed");
}

static void add_timing(text *out, const report *source, const trial *timed, const timing *entry,
                       const char *title) {
    const verdict *judged = &entry->verdict;
    text_add(out, "  %-*s", title_width(source->variants), title);
    if (entry->left_out) {
        text_add(out, " left out as too slow; `brisance bench ");
        text_add_argument(out, timed->scene->name);
        text_add(out, "` times it\n");
        return;
    }
    if (!timing_counts(entry)) {
        text_add(out, " %s: %s\n", status_names[judged->status], judged->detail);
        return;
    }
    const double elements = (double)timed->scene->facts.elements;
    add_time(out, &entry->seconds);
    text_add(out, " %4zu %9s %10.0f", entry->seconds.count,
             duration(timing_median(entry) / elements).words, entry->peak_bytes / elements);
    if (trial_ref(timed))
        text_add(out, " %6.3fx", timing_median(trial_ref(timed)) / timing_median(entry));
    else
        text_add(out, " %7s", "-");
    add_change(out, source, timed, entry, NULL);
    if (judged->status != STATUS_PASS)
        text_add(out, "  %s: %s", status_names[judged->status], judged->detail);
    text_add(out, "\n");
}

static void add_stages(text *out, const report *source, const trial *timed, const timing *entry) {
    if (!entry->stage_count) {
        text_add(out, "    no stage times: this queue has no timestamps\n");
        return;
    }
    text_add(out, "    %-*s %9s %6s %6s %10s %7s %7s\n", TITLE_WIDTH - 2, "stage", "a substep",
             "spread", "share", "dispatches", "GB/s", "of copy");
    const double engine = samples_median(&entry->engine_seconds),
                 sum = timing_stage_sum(entry) + engine;
    for (const stage_timing *row = entry->stages; row < entry->stages + entry->stage_count; row++) {
        text_add(out, "    %-*s", TITLE_WIDTH - 2, row->name);
        add_time(out, &row->seconds);
        text_add(out, " %5.1f%% %10.1f", PERCENT * samples_median(&row->seconds) / sum,
                 row->dispatches);
        if (isfinite(stage_bandwidth(row) / entry->variant->copy_bandwidth))
            text_add(out, " %7.2f %6.0f%%", stage_bandwidth(row) / GIGA,
                     PERCENT * stage_bandwidth(row) / entry->variant->copy_bandwidth);
        add_change(out, source, timed, entry, row);
        text_add(out, "\n");
    }
    text_add(out, "    %-*s", TITLE_WIDTH - 2, "the engine, between batches");
    add_time(out, &entry->engine_seconds);
    text_add(out, " %5.1f%%\n", PERCENT * engine / sum);
    text_add(out, "    %-*s %9s, %.1f%% of the whole\n", TITLE_WIDTH - 2, "sum",
             duration(sum).words, PERCENT * sum / timing_median(entry));
    text_add(out, "    %-*s %9s, taken off the stages\n", TITLE_WIDTH - 2, "timestamps",
             duration(samples_median(&entry->clock_seconds)).words);
}

static void add_profile(text *out, const report *source, const trial *timed, const timing *entry) {
    text_add(out, "\n  %s on %s: %.3g times real time, %.1f MB at peak\n", timed->scene->name,
             entry->variant->title, scene_seconds(timed->scene, 1) / timing_median(entry),
             entry->peak_bytes / MEGA);
    if (entry->is_tuned && !entry->has_tuned_stages && entry->stage_count)
        text_add(out, "    the whole ran in a tuned form, and the stages in their plain one\n");
    add_stages(out, source, timed, entry);
    if (!entry->variant->options.device)
        return;
    text_add(out,
             "    a substep has %.1f dispatches and %.1f barriers; a submit holds up to %.0f\n",
             entry->dispatches, entry->barriers, samples_median(&entry->batch));
    text_add(out, "    new pipelines %s; a substep of the warm-up %s\n",
             duration(entry->compile_seconds).words, duration(entry->warm_up_seconds).words);
    text_add(out, "    %.2f MB of state: upload %s, a frame's readback %s\n",
             entry->state_bytes / MEGA, duration(samples_median(&entry->upload_seconds)).words,
             duration(samples_median(&entry->readback_seconds)).words);
}

static void add_scene(text *out, const report *source, const trial *timed) {
    text_add(out, "\n%s: %llu %ss, substeps %u to %u\n", timed->scene->name,
             (unsigned long long)timed->scene->facts.elements, timed->scene->system->element_name,
             timed->first, timed->first + timed->substeps);
    add_timing_header(out, source, "", timed->scene);
    for (size_t i = 0; i < timed->timing_count; i++)
        add_timing(out, source, timed, &timed->timings[i], timed->timings[i].variant->title);
    for (size_t i = 0; i < source->variants->main_count; i++)
        if (timing_counts(&timed->timings[i]))
            add_profile(out, source, timed, &timed->timings[i]);
}

static void add_crossover(text *out, const trial *points, size_t count, size_t device) {
    static const char *const phrases[] = {
        [CROSSOVER_NEVER] = "does not overtake ref up to",
        [CROSSOVER_ALWAYS] = "is ahead of ref already at",
        [CROSSOVER_AT] = "overtakes ref at about",
    };
    const crossover found = crossover_find(points, count, device);
    if (found.kind != CROSSOVER_UNKNOWN)
        text_add(out, "  %s %s %.0f %ss\n", points->timings[device].variant->title,
                 phrases[found.kind], found.elements, points->scene->system->element_name);
}

static void add_sweep(text *out, const report *source, const trial *points, size_t count) {
    const system_kind *system = points->scene->system;
    for (size_t i = 0; i < points->timing_count; i++) {
        const variant *on = points->timings[i].variant;
        text_add(out, "\n%s.%s by size, on %s\n", system->name, points->family->name, on->title);
        cell title;
        snprintf(title.words, sizeof title.words, "%ss", system->element_name);
        add_timing_header(out, source, title.words, points->scene);
        for (const trial *point = points; point < points + count; point++) {
            snprintf(title.words, sizeof title.words, "%llu",
                     (unsigned long long)point->scene->facts.elements);
            add_timing(out, source, point, &point->timings[i], title.words);
        }
        if (on->options.device)
            add_crossover(out, points, count, i);
    }
}

static void add_noise_warning(text *out, const agenda *results) {
    size_t noisy = 0;
    for (const trial *timed = results->trials; timed < results->trials + results->count; timed++)
        for (size_t i = 0; i < timed->timing_count; i++)
            noisy += timing_counts(&timed->timings[i]) &&
                     samples_spread(&timed->timings[i].seconds) > NOISY_SPREAD;
    if (noisy)
        text_add(out, "\nThe spread is over %.0f%% in %zu of these times: is the machine busy?\n",
                 PERCENT * NOISY_SPREAD, noisy);
}

void report_table(const report *source, text *out) {
    bool software = false;
    for (size_t i = 0; i < source->variants->main_count; i++) {
        const variant *on = &source->variants->items[i];
        text_add(out, "%s: %s", on->name, on->label);
        if (on->copy_bandwidth > 0)
            text_add(out, "; copies %.2f GB/s", on->copy_bandwidth / GIGA);
        text_add(out, "\n");
        software |= on->software;
    }
    if (software)
        text_add(out, "A software device runs on the processor: its times say nothing of a GPU.\n");
    text_add(out, "GB/s counts every value of a stage's lanes, so one that skips most of them, or "
                  "works in cache,\ncan pass the copy.\n");
    for (size_t i = 0; i < source->results->count;) {
        const size_t points = agenda_sweep_length(source->results, i);
        if (points)
            add_sweep(out, source, &source->results->trials[i], points);
        else
            add_scene(out, source, &source->results->trials[i]);
        i += points ? points : 1;
    }
    add_noise_warning(out, source->results);
}
