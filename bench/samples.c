#include "bench/samples.h"

#include <math.h>
#include <stdlib.h>

#define SIGMAS_PER_DEVIATION 1.4826 /* of a normal distribution */
#define NOISE_SIGMAS 3.0
/* Two runs differ by more than the repetitions within one do: in memory layout, in clock speed. */
#define LEAST_CHANGE 0.05

void samples_add(samples *target, double value) {
    if (target->count < MAX_REPETITIONS)
        target->values[target->count++] = value;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double samples_median(const samples *source) {
    if (source->count == 0)
        return (double)NAN;
    samples sorted = *source;
    qsort(sorted.values, sorted.count, sizeof(double), ascending);
    return (sorted.values[(sorted.count - 1) / 2] + sorted.values[sorted.count / 2]) / 2;
}

double samples_spread(const samples *source) {
    const double median = samples_median(source);
    samples deviations = {0};
    for (size_t i = 0; i < source->count; i++)
        samples_add(&deviations, fabs(source->values[i] - median));
    return median > 0 ? SIGMAS_PER_DEVIATION * samples_median(&deviations) / median : 0;
}

bool samples_differ(const samples *before, const samples *after) {
    const double old = samples_median(before), new = samples_median(after);
    const double noise = hypot(samples_spread(before) * old, samples_spread(after) * new);
    return fabs(new - old) > fmax(NOISE_SIGMAS * noise, LEAST_CHANGE * old);
}
