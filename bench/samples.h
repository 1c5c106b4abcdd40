/* Repeated readings of one time, and statistics that a stray slow reading does not move. */
#ifndef BENCH_SAMPLES_H
#define BENCH_SAMPLES_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_REPETITIONS = 100 };

typedef struct {
    double values[MAX_REPETITIONS];
    size_t count;
} samples;

void samples_add(samples *target, double value); /* dropped once the set is full */
double samples_median(const samples *source);    /* NAN of none */

/* The median absolute deviation, scaled to estimate a standard deviation, over the median. */
double samples_spread(const samples *source);

/* Whether the medians are further apart than the noise of both sets can explain. */
bool samples_differ(const samples *before, const samples *after);

#endif
