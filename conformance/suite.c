#include "conformance/suite.h"

#include "conformance/report.h"
#include "conformance/waivers.h"
#include "engine/devices.h"

#include <stdlib.h>

typedef struct {
    const suite_settings *settings;
    worker helper;
    json_t *report;
    case_place at;
    bool stopped;
} runner;

static void show_progress(void *context, double share_done) {
    const runner *self = context;
    self->settings->observer->on_progress(self->settings->observer, self->at, share_done);
}

/* The worst of the repeats, marked if they disagree. */
static json_t *run_repeatedly(runner *self, const test_case *wanted, const json_t *device,
                              failure *why) {
    const uint32_t repeats = device ? self->settings->repeats : 1;
    json_t *worst = NULL;
    uint32_t alike = 0;
    for (uint32_t repeat = 0; repeat < repeats; repeat++) {
        json_t *result =
            worker_run_case(&self->helper, wanted, device, (heartbeat){show_progress, self}, why);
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
        const catalog goldens = goldens_or_stock(self->settings->worker.golden_folder);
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
    waivers_apply(self->settings->waivers, result);
    self->stopped = self->settings->fail_fast && result_fails(result, self->settings->strict);
    json_array_append_new(json_object_get(self->report, "cases"), result);
    self->settings->observer->on_result(self->settings->observer, self->at, result);
    self->at.index++;
}

static bool run_case(runner *self, const test_case *wanted, const json_t *device, failure *why) {
    const double start = os_seconds();
    self->at.name = wanted->name;
    self->settings->observer->on_start(self->settings->observer, self->at);
    show_progress(self, 0);
    json_t *result = outcome_of(self, wanted, device, why);
    if (!result)
        return false;
    const bool saved =
        wanted->subject->origin != SUBJECT_RANDOM || result_status(result) < STATUS_FAIL ||
        save_scene(wanted->subject, self->settings->worker.reproducer_folder, result, why);
    add_result(self, result, os_seconds() - start);
    return saved;
}

static void add_note(json_t *report, const char *start, const char *rest) {
    const char *earlier = json_text_at(report, "note");
    json_t *words = json_text(rest);
    json_object_set_new(
        report, "note",
        json_sprintf("%s%s%s%s", earlier, *earlier ? " " : "", start, json_string_value(words)));
    json_decref(words);
}

json_t *suite_find_devices(worker *helper, const suite_settings *settings, json_t *report,
                           failure *why) {
    json_t *listing = worker_list_devices(helper, why);
    if (!listing) {
        add_note(report, "", why->message);
        return why->code == FAILURE_NO_DEVICE ? json_array() : NULL;
    }
    json_t *chosen = devices_choose(json_object_get(listing, "devices"), settings->device, why);
    const bool is_software = device_is_software(json_array_get(chosen, 0));
    if (is_software && settings->hardware) {
        add_note(report, "--hardware was given, but the device is a software one.", "");
        json_array_clear(chosen);
    } else if (is_software && !settings->device) {
        add_note(report, "No hardware device was found, so a software driver was checked.", "");
    }
    while (settings->first_device_only && json_array_size(chosen) > 1)
        json_array_remove(chosen, 1);
    const char *complaint = json_text_at(listing, "loader");
    if (*complaint) {
        add_note(report, LOADER_COMPLAINT_WORDS, complaint);
        json_object_set_new(report, "loader", json_string(complaint));
    }
    if (*complaint && !chosen) {
        const failure cause = *why;
        failure_set(why, cause.code, "%s. " LOADER_COMPLAINT_WORDS "%s", cause.message, complaint);
    }
    json_decref(listing);
    return chosen;
}

bool suite_lacks_driver(const suite_settings *settings, const json_t *report) {
    return settings->strict && !settings->device && json_object_get(report, "loader");
}

/* Without a device the run goes on, for the goldens. */
static bool find_devices(runner *self, failure *why) {
    json_t *chosen = suite_find_devices(&self->helper, self->settings, self->report, why);
    return chosen && json_object_set_new(self->report, "devices", chosen) == 0;
}

static bool run_all(runner *self, const case_list *cases, size_t device_cases, failure *why) {
    const json_t *devices = json_object_get(self->report, "devices");
    const size_t rounds = json_array_size(devices) ? json_array_size(devices) : 1;
    self->at.total = cases->count + (rounds - 1) * device_cases;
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
    const bool good = ((!device_cases && !settings->hardware) || find_devices(&self, why)) &&
                      run_all(&self, cases, device_cases, why);

    failure ending;
    if (!worker_stop(&self.helper, &ending)) {
        const test_case shutdown = {SHUTDOWN_CASE, .kind = CHECK_PROBE};
        self.at = (case_place){shutdown.name, self.at.index, self.at.index + 1};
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
    const bool lacks_device = (device_cases || settings->hardware) &&
                              !json_array_size(json_object_get(self.report, "devices"));
    report_conclude(self.report, lacks_device || suite_lacks_driver(settings, self.report));
    return self.report;
}
