/* Judges an inexact device's whole run. A figure beyond its bound may hang on a knife's edge. To
 * tell, the scene is rerun on `ref` with its state nudged after every substep and its thresholds
 * moved within their margins: the device's figure is sound if the reruns differ from `ref` in that
 * way too. */
#ifndef CONFORMANCE_RUN_JUDGE_H
#define CONFORMANCE_RUN_JUDGE_H

#include "conformance/heartbeat.h"
#include "engine/world.h"

/* The rows of rows_compare. One that only reruns explain is "within", and has "by_rerun". */
json_t *judge_rows(const world *expected, const world *actual, ref_options options, heartbeat sign,
                   failure *why);

#endif
