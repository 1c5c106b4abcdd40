/* An earlier report, to mark what has changed since. */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include "bench/trial.h"

enum { BENCHMARK_VERSION = 1 }; /* of what we add to Google Benchmark's format */

/* Reads a file in Google Benchmark's format. */
json_t *baseline_read(const char *path, failure *why);

typedef enum {
    CHANGE_UNKNOWN,      /* there is no baseline, or it has no such benchmark */
    CHANGE_INCOMPARABLE, /* it timed another scene, or other substeps, under that name */
    CHANGE_NOISE,
    CHANGE_FASTER,
    CHANGE_SLOWER,
} change_kind;

typedef struct {
    change_kind kind;
    double share; /* of the old median: 0.1 is 10 % slower */
} change;

extern const char *const change_names[];

/* `baseline` may be NULL. */
change baseline_compare(const json_t *baseline, const char *name, const trial *timed,
                        const samples *seconds);

/* "lab.solid/ref", or with a stage "lab.solid/stage:lab.burn/ref". */
typedef struct {
    char words[512];
} benchmark_name;
benchmark_name benchmark_name_of(const trial *timed, const timing *entry, const char *stage_name);

/* Equal for two trials that timed the same substeps of the same scene. */
typedef struct {
    char words[64];
} workload;
workload workload_of(const trial *timed);

#endif
