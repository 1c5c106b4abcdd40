/* Waivers: failures that are known, each with its case, driver and reason. */
#ifndef CONFORMANCE_WAIVERS_H
#define CONFORMANCE_WAIVERS_H

#include "core/failure.h"

#include <jansson.h>

/* An array of {case, driver, reason, line, used, flaky}, with "status", a list, where it is given.
 */
json_t *waivers_read(const char *path, failure *why);

/* If a waiver covers this result, notes its reason there as "waiver" and marks it used. If one
 * states a status and is not flaky, a pass is noted as an "unexpected_pass". */
void waivers_apply(json_t *waivers, json_t *result);

#endif
