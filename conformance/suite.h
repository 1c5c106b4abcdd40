/* Runs a list of cases on the chosen devices, and makes the report. */
#ifndef CONFORMANCE_SUITE_H
#define CONFORMANCE_SUITE_H

#include "conformance/worker.h"

/* The case that a driver fails if it crashes or hangs as the last process ends. */
#define SHUTDOWN_CASE "driver.shutdown"

/* A case's place in the whole run. */
typedef struct {
    const char *name;
    size_t index, total;
} case_place;

typedef struct suite_observer suite_observer;
struct suite_observer {
    void (*on_start)(const suite_observer *self, case_place at);
    void (*on_progress)(const suite_observer *self, case_place at, double share_done);
    void (*on_result)(const suite_observer *self, case_place at, const json_t *result);
};

typedef struct {
    worker_settings worker;
    const char *device; /* as --device takes it, or NULL */
    uint32_t repeats;
    bool strict, fail_fast;
    bool hardware; /* a software device will not do */
    bool first_device_only;
    json_t *waivers; /* or NULL */
    const suite_observer *observer;
} suite_settings;

/* The devices to check, as devices_list gives them: none, if there is none. `report` gets the
 * reason as its "note". NULL means a bad --device. */
json_t *suite_find_devices(worker *helper, const suite_settings *settings, json_t *report,
                           failure *why);

/* Whether the run is strict, and a driver did not load that may be the very one to be checked. */
bool suite_lacks_driver(const suite_settings *settings, const json_t *report);

/* A missing device is no failure here: the report's verdict says that nothing was checked. */
json_t *suite_run(const case_list *cases, const suite_settings *settings, failure *why);

#endif
