/* The results of a run of the benchmarks, in each form that they are given. No form shows a time
 * of a run that did not conform. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "bench/agenda.h"

typedef struct {
    const lineup *variants;
    const agenda *results;
    const json_t *devices;  /* descriptions of those that were used */
    const json_t *baseline; /* or NULL */
} report;

/* table.c: for a terminal. */
void report_table(const report *source, text *out);

/* benchmark_json.c: Google Benchmark's format. */
json_t *report_benchmarks(const report *source);

/* trace.c: the Trace Event format, which Perfetto and chrome://tracing open. */
bool report_trace(const report *source, const char *path, failure *why);

/* plots.c: gnuplot scripts with their data, and SVG files if gnuplot is there to draw them. */
bool report_plots(const report *source, const char *folder, bool *all_drawn, failure *why);

static inline double stage_bandwidth(const stage_timing *row) {
    return row->bytes / samples_median(&row->seconds);
}

#endif
