/* The yardstick for a stage's bytes a second: a stage that only copies, on the same back end. */
#ifndef BENCH_BANDWIDTH_H
#define BENCH_BANDWIDTH_H

#include "engine/world.h"

/* Two lanes of 64 MiB outgrow most caches, and each is within what every device can bind. */
enum { COPY_WORDS = 1 << 24 };

/* Bytes read and written a second. A copy that comes out wrong is a failure. */
bool bandwidth_measure(world_options options, uint32_t words, double *bytes_per_second,
                       failure *why);

/* What a dispatch moves if it touches each value of its lanes once, as they are declared. */
double task_bytes(const plan *source, task work);

#endif
