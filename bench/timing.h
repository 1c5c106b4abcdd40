/* What is measured of one variant on one scene, and the runs that measure it. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include "bench/samples.h"
#include "bench/variant.h"
#include "conformance/verdict.h"

/* All figures are for a mean substep. */
typedef struct {
    const char *name;
    double dispatches, bytes;
    samples seconds;
} stage_timing;

typedef struct {
    const char *stage;
    uint32_t substep, elements;
    task_time time;
} traced_task;

typedef struct {
    const variant *variant;
    verdict verdict;       /* the worst of all its runs */
    bool left_out;         /* as too slow; it was never run */
    bool is_tuned;         /* in its whole runs */
    bool has_tuned_stages; /* which it has only if a form was asked for by name */

    samples seconds, processor_seconds;   /* a substep */
    samples upload_seconds;               /* of the whole state */
    samples readback_seconds;             /* of the whole state, as for a frame */
    double compile_seconds;               /* of the pipelines that the device did not have yet */
    double warm_up_seconds;               /* a substep of the first run, which is not a sample */
    double dispatches, barriers, submits; /* a substep */
    samples batch;                        /* substeps that a submit may hold, after each run */
    double state_bytes, peak_bytes;
    samples engine_seconds; /* a substep: listing its tasks, and taking its events */
    samples clock_seconds;  /* a substep: the blanks that were taken off its stages */

    stage_timing *stages; /* slowest first; none if the back end cannot time tasks */
    size_t stage_count;
    traced_task *trace; /* the start of the first run that was timed by stage */
    size_t trace_count;
} timing;

/* Each run starts from `origin`'s state, ends at `expected`'s substep, and is judged against it. */
typedef struct {
    const world *origin, *expected;
} window;

/* A run that does not conform, or that the device fails, is no failure: it marks the timing. */
void timing_warm_up(timing *target, world *runner, window span);
void timing_run_whole(timing *target, world *runner, window span);
void timing_run_by_stage(timing *target, world *runner, window span);

void timing_give_up(timing *target, const failure *why);
void timing_release(timing *target);

/* Whether its times may be shown: every run conformed. */
static inline bool timing_counts(const timing *source) {
    return !source->left_out && source->verdict.status <= STATUS_QUALITY_WARNING;
}

static inline double timing_median(const timing *source) {
    return samples_median(&source->seconds);
}

double timing_stage_sum(const timing *source); /* of the medians */

#endif
