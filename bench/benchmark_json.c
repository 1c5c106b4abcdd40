/* An iteration is a substep. What the format has no field for goes into counters, into the context,
 * or into lists of our own beside "benchmarks", which its tools pass over. */
#include "bench/baseline.h"
#include "bench/crossover.h"
#include "bench/report.h"
#include "formats/json.h"

#include <stdio.h>
#include <time.h>

#define NANOSECONDS 1e9

static json_t *context_of(const report *source) {
    char date[32] = "", processor[GPU_NAME_SIZE];
    const time_t now = time(NULL);
    struct tm parts;
    if (gmtime_r(&now, &parts))
        strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", &parts);
    os_describe_processor(processor, sizeof processor);
    json_t *copies = json_object();
    for (size_t i = 0; i < source->variants->main_count; i++) {
        const variant *on = &source->variants->items[i];
        if (on->copy_bandwidth > 0)
            json_object_set_new(copies, on->name, json_figure(on->copy_bandwidth));
    }
    return json_pack("{si ss ss ss si so so so}", "format_version", BENCHMARK_VERSION, "date", date,
                     "executable", "brisance", "version", BRISANCE_VERSION, "num_cpus",
                     ref_default_threads(), "processor", json_text(processor), "devices",
                     json_deep_copy(source->devices), "copy_bytes_per_second", copies);
}

/* What all entries of one benchmark share. */
static json_t *common_fields(const trial *timed, const timing *entry, const char *name) {
    char label[sizeof entry->variant->label + 32];
    snprintf(label, sizeof label, "%s%s", entry->variant->label,
             entry->verdict.status == STATUS_PASS ? "" : ", QualityWarning");
    return json_pack("{so so ss sI si sI ss so sb ss ss}", "name", json_text(name), "run_name",
                     json_text(name), "run_type", "iteration", "repetitions",
                     (json_int_t)entry->seconds.count, "threads", 1, "iterations",
                     (json_int_t)timed->substeps, "time_unit", "ns", "label", json_text(label),
                     "software", entry->variant->software, "status",
                     status_names[entry->verdict.status], "workload", workload_of(timed).words);
}

static json_t *append_entry(json_t *list, json_t *common, double seconds, double processor) {
    json_t *added = json_copy(common);
    json_object_set_new(added, "real_time", json_figure(seconds * NANOSECONDS));
    json_object_set_new(added, "cpu_time", json_figure(processor * NANOSECONDS));
    return json_array_append_new(list, added) == 0 ? added : NULL;
}

static json_t *append_aggregate(json_t *list, json_t *common, const char *statistic, double seconds,
                                double processor) {
    json_t *added = append_entry(list, common, seconds, processor);
    json_object_update_new(added, json_pack("{ss++ ss ss ss}", "name", json_text_at(common, "name"),
                                            "_", statistic, "run_type", "aggregate",
                                            "aggregate_name", statistic, "aggregate_unit", "time"));
    return added;
}

/* Appends each repetition, then the median, which it returns, and the spread. */
static json_t *append_benchmark(json_t *list, const report *source, const trial *timed,
                                const timing *entry, const stage_timing *row) {
    const benchmark_name name = benchmark_name_of(timed, entry, row ? row->name : NULL);
    const samples *seconds = row ? &row->seconds : &entry->seconds;
    const samples *processor = row ? seconds : &entry->processor_seconds;
    json_t *common = common_fields(timed, entry, name.words);
    for (size_t i = 0; i < seconds->count; i++)
        json_object_set_new(append_entry(list, common, seconds->values[i], processor->values[i]),
                            "repetition_index", json_integer((json_int_t)i));
    json_t *median = append_aggregate(list, common, "median", samples_median(seconds),
                                      samples_median(processor));
    append_aggregate(list, common, "spread", samples_spread(seconds) * samples_median(seconds),
                     samples_spread(processor) * samples_median(processor));
    json_decref(common);
    const change found = baseline_compare(source->baseline, name.words, timed, seconds);
    if (source->baseline)
        json_object_set_new(median, "change", json_string(change_names[found.kind]));
    if (found.kind >= CHANGE_NOISE)
        json_object_set_new(median, "change_share", json_figure(found.share));
    return median;
}

static void add_counters(json_t *median, const trial *timed, const timing *entry) {
    const double elements = (double)timed->scene->facts.elements;
    const struct {
        const char *name;
        double value;
    } counters[] = {
        {"elements", elements},
        {"items_per_second", elements / timing_median(entry)},
        {"real_time_factor", scene_seconds(timed->scene, 1) / timing_median(entry)},
        {"peak_bytes", entry->peak_bytes},
        {"dispatches", entry->dispatches},
        /* The rest mean nothing on `ref`. */
        {"barriers", entry->barriers},
        {"submits", entry->submits},
        {"batch", samples_median(&entry->batch)},
        {"state_bytes", entry->state_bytes},
        {"compile_seconds", entry->compile_seconds},
        {"warm_up_seconds", entry->warm_up_seconds},
        {"upload_seconds", samples_median(&entry->upload_seconds)},
        {"readback_seconds", samples_median(&entry->readback_seconds)},
    };
    enum { ON_REF = 5 };
    for (size_t i = 0; i < (entry->variant->options.device ? COUNT_OF(counters) : ON_REF); i++)
        json_object_set_new(median, counters[i].name, json_figure(counters[i].value));
}

static void append_timing(json_t *list, const report *source, const trial *timed,
                          const timing *entry) {
    json_t *median = append_benchmark(list, source, timed, entry, NULL);
    add_counters(median, timed, entry);
    json_object_set_new(median, "form", json_string(entry->is_tuned ? "tuned" : "plain"));
    if (entry->stage_count)
        json_object_update_new(median,
                               json_pack("{so so}", "engine_seconds",
                                         json_figure(samples_median(&entry->engine_seconds)),
                                         "timestamp_seconds",
                                         json_figure(samples_median(&entry->clock_seconds))));
    for (const stage_timing *row = entry->stages; row && row < entry->stages + entry->stage_count;
         row++)
        json_object_update_new(
            append_benchmark(list, source, timed, entry, row),
            json_pack("{so so so}", "dispatches", json_figure(row->dispatches), "bytes_per_second",
                      json_figure(stage_bandwidth(row)), "share_of_copy",
                      json_figure(stage_bandwidth(row) / entry->variant->copy_bandwidth)));
}

static json_t *rejection(const trial *timed, const timing *entry) {
    return json_pack(
        "{so so ss so}", "name", json_text(benchmark_name_of(timed, entry, NULL).words), "label",
        json_text(entry->variant->label), "status", status_names[entry->verdict.status], "detail",
        json_text(entry->verdict.detail));
}

static json_t *crossovers_of(const agenda *results) {
    static const char *const kinds[] = {
        [CROSSOVER_NEVER] = "never", [CROSSOVER_ALWAYS] = "always", [CROSSOVER_AT] = "at"};
    json_t *list = json_array();
    for (size_t first = 0, count = 0; first < results->count; first += count ? count : 1) {
        const trial *points = &results->trials[first];
        count = agenda_sweep_length(results, first);
        for (size_t device = 1; count && device < points->timing_count; device++) {
            const crossover found = crossover_find(points, count, device);
            const variant *on = points->timings[device].variant;
            if (found.kind != CROSSOVER_UNKNOWN)
                json_array_append_new(
                    list, json_pack("{ss++ ss so ss sf}", "family", points->scene->system->name,
                                    ".", points->family->name, "backend", on->name, "label",
                                    json_text(on->label), "overtakes", kinds[found.kind],
                                    "elements", found.elements));
        }
    }
    return list;
}

json_t *report_benchmarks(const report *source) {
    json_t *benchmarks = json_array(), *rejected = json_array();
    for (size_t i = 0; i < source->results->count; i++) {
        const trial *timed = &source->results->trials[i];
        for (size_t k = 0; k < timed->timing_count; k++) {
            if (timing_counts(&timed->timings[k]))
                append_timing(benchmarks, source, timed, &timed->timings[k]);
            else if (!timed->timings[k].left_out)
                json_array_append_new(rejected, rejection(timed, &timed->timings[k]));
        }
    }
    return json_pack("{so so so so}", "context", context_of(source), "benchmarks", benchmarks,
                     "crossovers", crossovers_of(source->results), "rejected", rejected);
}
