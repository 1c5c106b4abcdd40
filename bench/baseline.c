#include "bench/baseline.h"

#include "core/hash.h"
#include "formats/json.h"

#include <math.h>
#include <stdio.h>

const char *const change_names[] = {"unknown", "incomparable", "noise", "faster", "slower"};

benchmark_name benchmark_name_of(const trial *timed, const timing *entry, const char *stage_name) {
    benchmark_name name;
    snprintf(name.words, sizeof name.words, "%s/%s%s%s%s", timed->scene->name,
             stage_name ? "stage:" : "", stage_name ? stage_name : "", stage_name ? "/" : "",
             entry->variant->name);
    return name;
}

workload workload_of(const trial *timed) {
    workload named;
    snprintf(named.words, sizeof named.words, HASH_FORMAT ":%u+%u", timed->scene->hash,
             timed->first, timed->substeps);
    return named;
}

/* NAN if the entry has no time, or no known unit. */
static double seconds_of(const json_t *entry) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(json_text_at(entry, "time_unit"), units[i].name) == 0)
            return json_figure_at(entry, "real_time") * units[i].seconds;
    return (double)NAN;
}

static bool check(const json_t *report, const char *path, failure *why) {
    const double version = json_figure_at(json_object_get(report, "context"), "format_version");
    if (version > BENCHMARK_VERSION)
        return FAIL(why, FAILURE_INPUT,
                    "%s: benchmarks of version %g; this Brisance reads up to %d", path, version,
                    BENCHMARK_VERSION);
    const json_t *entries = json_object_get(report, "benchmarks");
    if (!json_is_array(entries))
        return FAIL(why, FAILURE_INPUT,
                    "%s: no \"benchmarks\" list; --baseline takes what `bench --json` prints",
                    path);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (!*json_text_at(entry, "name") || !(seconds_of(entry) >= 0))
            return FAIL(why, FAILURE_INPUT,
                        "%s: benchmark %zu needs a name, a real_time of 0 or more, and a time_unit "
                        "of s, ms, us or ns",
                        path, i + 1);
    }
    return true;
}

json_t *baseline_read(const char *path, failure *why) {
    json_t *report = json_read_file(path, why);
    if (report && check(report, path, why))
        return report;
    json_decref(report);
    return NULL;
}

change baseline_compare(const json_t *baseline, const char *name, const trial *timed,
                        const samples *seconds) {
    const json_t *entries = json_object_get(baseline, "benchmarks");
    samples old = {0};
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (strcmp(json_text_at(entry, "name"), name) != 0)
            continue;
        const char *old_workload = json_text_at(entry, "workload");
        if (*old_workload && strcmp(old_workload, workload_of(timed).words) != 0)
            return (change){CHANGE_INCOMPARABLE, 0};
        samples_add(&old, seconds_of(entry));
    }
    if (!(samples_median(&old) > 0))
        return (change){CHANGE_UNKNOWN, 0};
    const double share = samples_median(seconds) / samples_median(&old) - 1;
    if (!samples_differ(&old, seconds))
        return (change){CHANGE_NOISE, share};
    return (change){share < 0 ? CHANGE_FASTER : CHANGE_SLOWER, share};
}
