/* Takes one input as each of the three files that a run is compared with, and uses it. */
#include "bench/baseline.h"
#include "conformance/report.h"
#include "conformance/waivers.h"
#include "harness.h"

#include <stdlib.h>

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    return mutate_numbers(bytes, size, room, seed);
}

static void as_conformance_baseline(const char *path, json_t *report) {
    failure why = {0};
    json_t *earlier = json_read_format(path, REPORT_FORMAT, REPORT_VERSION, &why);
    if (settled(earlier, &why)) {
        report_compare(report, earlier);
        free(report_as_text(report, &why));
    }
    json_decref(earlier);
}

static void as_waivers(const char *path, json_t *report) {
    failure why = {0};
    json_t *waivers = waivers_read(path, &why);
    if (settled(waivers, &why)) {
        waivers_apply(waivers, json_array_get(json_object_get(report, "cases"), 0));
        json_object_set(report, "waivers", waivers);
        free(report_as_text(report, &why));
        free(report_as_junit(report, &why));
    }
    json_decref(waivers);
}

static void as_benchmark_baseline(const char *path) {
    static scene timed_scene;
    failure why = {0};
    json_t *earlier = baseline_read(path, &why);
    if (settled(earlier, &why)) {
        samples now = {0};
        for (int i = 1; i <= 5; i++)
            samples_add(&now, i);
        json_t *first = json_array_get(json_object_get(earlier, "benchmarks"), 0);
        json_object_del(first, "workload");
        baseline_compare(earlier, json_text_at(first, "name"), &(trial){.scene = &timed_scene},
                         &now);
    }
    json_decref(earlier);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *path = file_of(bytes, size);
    json_t *report = report_create();
    json_array_append_new(json_object_get(report, "cases"),
                          json_pack("{ss ss ss ss}", "name", "crater.hills.lock_step", "status",
                                    "Crash", "device", "llvmpipe", "driver", "Mesa"));
    report_conclude(report, false);
    as_conformance_baseline(path, report);
    as_waivers(path, report);
    as_benchmark_baseline(path);
    json_decref(report);
    return 0;
}
