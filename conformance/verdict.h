/* The statuses of a check, and the judging of a finished run. */
#ifndef CONFORMANCE_VERDICT_H
#define CONFORMANCE_VERDICT_H

#include "engine/world.h"

typedef enum {
    STATUS_PASS,
    STATUS_QUALITY_WARNING,
    STATUS_NOT_SUPPORTED,
    STATUS_FAIL,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_COUNT
} case_status;

extern const char *const status_names[STATUS_COUNT]; /* as dEQP spells them */
case_status status_named(const char *name);          /* Fail for an unknown name */

typedef struct {
    case_status status;
    char detail[1024];
} verdict;

/* Judges a device's run against `ref`'s run of the same scene to the same substep. Both hosts'
 * copies of the state must be current. With exact math the hashes must be equal, or else the device
 * must round in another legal way and keep every tolerance; with native math the tolerances alone
 * decide. `options` are those that `actual` was made with. */
verdict judge_run(const world *expected, const world *actual, world_options options);

#endif
