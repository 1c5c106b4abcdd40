#include "bench/bandwidth.h"
#include "bench/baseline.h"
#include "bench/report.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "engine/catalog.h"
#include "engine/devices.h"
#include "formats/json.h"

#include <stdlib.h>

typedef struct {
    gpu_instance *instance;
    json_t *descriptions, *baseline;
    bench_device devices[GPU_MAX_DEVICES];
    size_t device_count;
    lineup variants;
    agenda trials;
} workbench;

static bool asks_for_device(const options *given) {
    return given->device || given->icd || given->validate || given->math == MATH_NATIVE;
}

static bool check_usage(const options *given, failure *why) {
    if (given->backend == BACKEND_REF && asks_for_device(given))
        return FAIL(why, FAILURE_INPUT,
                    "--device, --icd, --validate and --math native do not go with --backend ref");
    return true;
}

/* A machine with no Vulkan still times `ref`, unless the user asked for a device. */
static bool open_devices(workbench *bench, const options *given, failure *why) {
    if (given->backend == BACKEND_REF)
        return true;
    bench->instance = gpu_instance_create(given->validate, why);
    if (!bench->instance) {
        if (why->code != FAILURE_NO_DEVICE || given->backend == BACKEND_VULKAN ||
            asks_for_device(given))
            return false;
        fprintf(stderr, "brisance: timing ref alone: %s\n", why->message);
        return true;
    }
    json_t *all = devices_list(bench->instance), *chosen = devices_choose(all, given->device, why);
    bool good = chosen != NULL;
    for (size_t i = 0; good && i < json_array_size(chosen); i++) {
        json_t *description = json_array_get(chosen, i);
        json_array_append(bench->descriptions, description);
        gpu_device *device = gpu_device_open(bench->instance, device_index(description), why);
        good = device != NULL;
        if (good)
            bench->devices[bench->device_count++] = (bench_device){device, description};
    }
    json_decref(chosen);
    json_decref(all);
    return good;
}

/* A device with no room for the copy goes without the yardstick; its scenes may still fit. */
static bool measure_copies(lineup *variants, failure *why) {
    for (variant *on = variants->items; on < variants->items + variants->main_count; on++) {
        progress_log("copying on %s", on->title);
        if (!bandwidth_measure(on->options, COPY_WORDS, &on->copy_bandwidth, why) &&
            why->code != FAILURE_MEMORY && why->code != FAILURE_UNSUPPORTED)
            return false;
    }
    return true;
}

static bool measure(workbench *bench, const options *given, failure *why) {
    lineup_fill(&bench->variants, options_for_world(given), given->backend != BACKEND_VULKAN,
                given->math == NOT_GIVEN, bench->devices, bench->device_count);
    if (!given->form)
        lineup_add_forms(&bench->variants);
    bool good = measure_copies(&bench->variants, why);
    for (size_t i = 0; good && i < bench->trials.count; i++) {
        trial *next = &bench->trials.trials[i];
        progress_log("%zu of %zu: %s", i + 1, bench->trials.count, next->scene->name);
        good = trial_open(next, &bench->variants, (uint32_t)given_or(given->steps, 0), why);
        if (good) {
            if (next->optional && given->repeat == NOT_GIVEN)
                trial_leave_out_slow(next, next - 1);
            trial_run(next, (size_t)given_or(given->repeat, 0));
        } else {
            const failure cause = *why;
            failure_set(why, cause.code, "%s: %s", next->scene->name, cause.message);
        }
        trial_close(next);
    }
    progress_clear();
    return good;
}

static bool write_data(const report *results, const char *folder, failure *why) {
    char *benchmarks_path = text_format(why, "%s/bench.json", folder);
    char *trace_path = text_format(why, "%s/trace.json", folder);
    json_t *benchmarks = report_benchmarks(results);
    const bool good = benchmarks_path && trace_path &&
                      json_write_file(benchmarks_path, benchmarks, why) &&
                      report_trace(results, trace_path, why);
    json_decref(benchmarks);
    free(trace_path);
    free(benchmarks_path);
    return good;
}

/* So that a scene which a family wrote can be run, checked and looked at like any other. */
static bool write_generated_scene(const char *folder, const trial *timed, failure *why) {
    char *path = text_format(why, "%s/%s.yaml", folder, timed->scene->name);
    const bool good = path && os_write_file(path, timed->source, strlen(timed->source), why);
    free(path);
    return good;
}

static bool write_files(const report *results, const char *folder, failure *why) {
    bool drawn = true;
    bool good = write_data(results, folder, why) && report_plots(results, folder, &drawn, why);
    for (size_t i = 0; good && i < results->results->count; i++) {
        const trial *timed = &results->results->trials[i];
        good = !timed->source || timed->family || write_generated_scene(folder, timed, why);
    }
    if (good && !drawn)
        fputs("brisance: gnuplot is not installed; each plot's data is in its .gp file\n", stderr);
    return good;
}

static bool print_report(const report *results, bool as_json, failure *why) {
    if (as_json) {
        json_t *value = report_benchmarks(results);
        print_json(value);
        json_decref(value);
        return true;
    }
    const catalog stock = stock_scenes();
    text table = {0};
    text_add(&table, "stock scenes from %s\n", catalog_describe(&stock));
    report_table(results, &table);
    char *lines = text_finish(&table, why);
    if (!lines)
        return false;
    fputs(lines, stdout);
    free(lines);
    return true;
}

static exit_status status_of(const agenda *results) {
    size_t counted = 0, failed = 0;
    for (size_t i = 0; i < results->count; i++)
        for (size_t k = 0; k < results->trials[i].timing_count; k++) {
            const timing *entry = &results->trials[i].timings[k];
            counted += timing_counts(entry);
            failed += entry->verdict.status >= STATUS_FAIL;
        }
    if (failed)
        fprintf(stderr, "brisance: %zu of the benchmarks did not conform, and got no time\n",
                failed);
    return failed ? EXIT_CHECK_FAILED : counted ? EXIT_GOOD : EXIT_NOTHING_CHECKED;
}

static void print_list(const agenda *trials, bool as_json) {
    json_t *names = json_array();
    for (size_t i = 0; i < trials->count; i++) {
        json_array_append_new(names,
                              json_pack("{so}", "name", json_text(trials->trials[i].scene->name)));
        if (!as_json)
            puts(trials->trials[i].scene->name);
    }
    json_t *list = json_pack("{so}", "scenes", names);
    if (as_json)
        print_json(list);
    json_decref(list);
}

static exit_status run_bench(workbench *bench, const options *given) {
    failure why;
    if (!check_usage(given, &why) || !agenda_read(given->words, given->set, &bench->trials, &why))
        return complain(&why);
    if (given->list) {
        print_list(&bench->trials, given->json);
        return EXIT_GOOD;
    }
    bench->baseline = given->baseline ? baseline_read(given->baseline, &why) : NULL;
    const report results = {&bench->variants, &bench->trials, bench->descriptions, bench->baseline};
    const bool good = (!given->baseline || bench->baseline) && open_devices(bench, given, &why) &&
                      (!given->out || os_make_folder(given->out, &why)) &&
                      measure(bench, given, &why) && print_report(&results, given->json, &why) &&
                      (!given->out || write_files(&results, given->out, &why));
    return good ? status_of(&bench->trials) : complain(&why);
}

exit_status command_bench(const options *given) {
    failure why;
    workbench *bench = allocate(1, sizeof *bench, &why);
    if (!bench)
        return complain(&why);
    bench->descriptions = json_array();
    const exit_status status = run_bench(bench, given);
    agenda_release(&bench->trials);
    for (size_t i = 0; i < bench->device_count; i++)
        gpu_device_close(bench->devices[i].device);
    gpu_instance_destroy(bench->instance);
    json_decref(bench->descriptions);
    json_decref(bench->baseline);
    free(bench);
    return status;
}
