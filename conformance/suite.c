#include "conformance/suite.h"

#include "conformance/report.h"
#include "conformance/waivers.h"
#include "engine/devices.h"

#include <stdlib.h>

typedef struct {
    const suite_settings *settings;
    worker helper;
    json_t *report;
    const char *name; /* of the running case */
    size_t index, total;
    bool stopped;
} runner;

static void show_progress(void *context, double share_done) {
    const runner *self = context;
    if (self->settings->on_progress)
        self->settings->on_progress(self->name, self->index, self->total, share_done);
}

/* The worst of the repeats, marked if they disagree. */
static json_t *run_repeatedly(runner *self, const test_case *wanted, const json_t *device,
                              failure *why) {
    const uint32_t repeats = device ? self->settings->repeats : 1;
    json_t *worst = NULL;
    uint32_t alike = 0;
    for (uint32_t repeat = 0; repeat < repeats; repeat++) {
        json_t *result =
            worker_run_case(&self->helper, wanted, device, (pulse){show_progress, self}, why);
        if (!result) {
            json_decref(worst);
            return NULL;
        }
        if (worst && result_status(result) < result_status(worst)) {
            json_decref(result);
            continue;
        }
        /* Of equals the last is kept, because it wrote the reproducer. */
        alike = worst && result_status(result) == result_status(worst) ? alike + 1 : 1;
        json_decref(worst);
        worst = result;
    }
    if (alike < repeats) {
        json_object_set_new(worst, "flaky", json_true());
        json_object_set_new(worst, "detail",
                            json_sprintf("flaky, in %u of %u runs: %s", alike, repeats,
                                         json_text_at(worst, "detail")));
    }
    return worst;
}

static json_t *outcome_of(runner *self, const test_case *wanted, const json_t *device,
                          failure *why) {
    if (wanted->subject->origin == SUBJECT_ORPHAN) {
        const shelf goldens = goldens_or_stock(self->settings->worker.golden_folder);
        return case_result(wanted, NULL, STATUS_FAIL,
                           orphan_finding(wanted->subject, &goldens).words);
    }
    if (!device && wanted->kind != CHECK_GOLDEN)
        return case_result(wanted, NULL, STATUS_NOT_SUPPORTED, "no device");
    return run_repeatedly(self, wanted, device, why);
}

static bool save_scene(const subject *failed, const char *folder, json_t *result, failure *why) {
    char *path = text_format(why, "%s/%s.yaml", folder, failed->name);
    const bool good = path && os_make_folder(folder, why) &&
                      os_write_file(path, failed->source, strlen(failed->source), why);
    if (good)
        json_object_set_new(result, "scene_file", json_text(path));
    free(path);
    return good;
}

static void add_result(runner *self, json_t *result, double seconds) {
    json_object_set_new(result, "seconds", json_real(seconds));
    if (result_fails(result, true))
        waivers_apply(self->settings->waivers, result);
    self->stopped = self->settings->fail_fast && result_fails(result, self->settings->strict);
    json_array_append_new(json_object_get(self->report, "cases"), result);
}

static bool run_case(runner *self, const test_case *wanted, const json_t *device, failure *why) {
    const double start = os_seconds();
    self->name = wanted->name;
    show_progress(self, 0);
    json_t *result = outcome_of(self, wanted, device, why);
    if (!result)
        return false;
    self->index++;
    add_result(self, result, os_seconds() - start);
    return wanted->subject->origin != SUBJECT_RANDOM || result_status(result) < STATUS_FAIL ||
           save_scene(wanted->subject, self->settings->worker.reproducer_folder, result, why);
}

/* Without a device the run goes on, for the goldens; only a bad --device is refused. */
static bool find_devices(runner *self, failure *why) {
    json_t *all = worker_list_devices(&self->helper, why);
    if (!all) {
        json_object_set_new(self->report, "note", json_text(why->message));
        return why->code == FAILURE_NO_DEVICE;
    }
    json_t *chosen = devices_choose(all, self->settings->device, why);
    json_decref(all);
    if (chosen && !self->settings->device && device_is_software(json_array_get(chosen, 0)))
        json_object_set_new(
            self->report, "note",
            json_string("No hardware device was found, so a software driver was checked."));
    return chosen && json_object_set_new(self->report, "devices", chosen) == 0;
}

static bool run_all(runner *self, const case_list *cases, size_t device_cases, failure *why) {
    const json_t *devices = json_object_get(self->report, "devices");
    const size_t rounds = json_array_size(devices) ? json_array_size(devices) : 1;
    self->total = cases->count + (rounds - 1) * device_cases;
    for (size_t round = 0; round < rounds; round++)
        for (const test_case *wanted = cases->items;
             wanted < cases->items + cases->count && !self->stopped; wanted++) {
            const bool on_ref = wanted->kind == CHECK_GOLDEN;
            if ((!on_ref || round == 0) &&
                !run_case(self, wanted, on_ref ? NULL : json_array_get(devices, round), why))
                return false;
        }
    return true;
}

json_t *suite_run(const case_list *cases, const suite_settings *settings, failure *why) {
    const double start = os_seconds();
    runner self = {settings, {.settings = settings->worker}, .report = report_create()};
    json_object_set_new(self.report, "strict", json_boolean(settings->strict));
    json_object_set_new(self.report, "validated", json_boolean(settings->worker.validate));
    size_t device_cases = 0;
    for (size_t i = 0; i < cases->count; i++)
        device_cases += cases->items[i].kind != CHECK_GOLDEN;
    const bool good =
        (!device_cases || find_devices(&self, why)) && run_all(&self, cases, device_cases, why);

    failure ending;
    if (!worker_stop(&self.helper, &ending)) {
        const test_case shutdown = {"driver.shutdown", .kind = CHECK_PROBE};
        add_result(&self,
                   case_result(&shutdown,
                               json_array_get(json_object_get(self.report, "devices"), 0),
                               STATUS_CRASH, ending.message),
                   0);
    }
    if (!good) {
        json_decref(self.report);
        return NULL;
    }
    if (settings->waivers)
        json_object_set(self.report, "waivers", settings->waivers);
    json_object_set_new(self.report, "seconds", json_real(os_seconds() - start));
    report_conclude(self.report, device_cases > 0);
    return self.report;
}
