/* The child process in which the suite meets a driver, so that a crash or a hang costs one case.
 * It serves many cases, because compiling the pipelines for each would take most of the time. */
#ifndef CONFORMANCE_WORKER_H
#define CONFORMANCE_WORKER_H

#include "conformance/cases.h"
#include "conformance/channel.h"

/* The hidden subcommand under which the program must call worker_serve. */
#define WORKER_COMMAND "--serve-cases"

/* In the child: answers requests until the parent closes the channel. */
void worker_serve(void);

typedef struct {
    world_options options; /* without a device */
    unsigned maths;
    bool validate;
    const char *golden_folder; /* or NULL */
    const char *reproducer_folder;
    double timeout; /* seconds without a sign of life */
    uint32_t seed;  /* of a seeded form */
} worker_settings;

/* The parent's end. Start from {settings}; a child is started, and replaced, as needed. */
typedef struct {
    worker_settings settings;
    os_child child;
    channel line;
    activity last; /* that the child told of */
} worker;

/* {devices, loader}: the devices as devices_list gives them, and any gpu_loader_complaint. */
json_t *worker_list_devices(worker *helper, failure *why);

/* Runs a case on one of them, or on none for a golden. Whatever the driver does, this returns the
 * case's result; NULL means that no child could be started. */
json_t *worker_run_case(worker *helper, const test_case *wanted, const json_t *device,
                        heartbeat sign, failure *why);

/* {name, device, driver, device_index, status, detail} */
json_t *case_result(const test_case *wanted, const json_t *device, case_status status,
                    const char *detail);

/* For both ends. */
json_t *activity_json(activity told);
activity activity_from(const json_t *message);

/* Ends the child. False if the driver crashed or hung while it shut down. */
bool worker_stop(worker *helper, failure *why);

#endif
