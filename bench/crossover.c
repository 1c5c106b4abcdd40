#include "bench/crossover.h"

#include <math.h>

/* Walks down from the largest size, so that a lead which the device loses again does not count. */
crossover crossover_find(const trial *points, size_t count, size_t device) {
    crossover found = {CROSSOVER_UNKNOWN, 0};
    double lead_above = 0;
    while (count--) {
        const timing *ref = trial_ref(&points[count]), *other = &points[count].timings[device];
        if (!ref || !timing_counts(other))
            continue;
        const double elements = (double)points[count].scene->facts.elements;
        const double lead = log(timing_median(ref) / timing_median(other));
        if (lead <= 0 && found.kind == CROSSOVER_UNKNOWN)
            return (crossover){CROSSOVER_NEVER, elements};
        if (lead <= 0)
            return (crossover){CROSSOVER_AT, elements * pow(found.elements / elements,
                                                            lead / (lead - lead_above))};
        found = (crossover){CROSSOVER_ALWAYS, elements};
        lead_above = lead;
    }
    return found;
}
