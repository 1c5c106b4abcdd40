/* Runs a list of cases on the chosen devices, and makes the report. */
#ifndef CONFORMANCE_SUITE_H
#define CONFORMANCE_SUITE_H

#include "conformance/worker.h"

typedef struct {
    worker_settings worker;
    const char *device; /* as --device takes it, or NULL */
    uint32_t repeats;
    bool strict, fail_fast;
    json_t *waivers; /* or NULL */
    /* Called often, with the running case's place in the whole run. May be NULL. */
    void (*on_progress)(const char *name, size_t index, size_t total, double share_done);
} suite_settings;

/* A missing device is no failure here: the report's verdict says that nothing was checked. */
json_t *suite_run(const case_list *cases, const suite_settings *settings, failure *why);

#endif
