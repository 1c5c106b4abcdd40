/* The first value in which a device's lanes differ from `ref`'s. */
#ifndef CONFORMANCE_DIVERGENCE_H
#define CONFORMANCE_DIVERGENCE_H

#include "core/plan.h"
#include "core/text.h"

#include <float.h>
#include <jansson.h>

/* What is allowed in a lane for which its system states nothing: any other value is beyond it. */
#define NO_TOLERANCE DBL_MIN

typedef struct {
    size_t count; /* values that differ in that lane; 0 means that there is no divergence */
    size_t lane;
    uint32_t plane, element, expected, actual;
    double allowed; /* the tolerance that was exceeded; 0 where bits must be equal */
    uint32_t substep;
    const char *stage;       /* NULL until it is located */
    size_t batch_dispatches; /* for a fault that shows only in a batch: the shortest found */
} divergence;

divergence first_difference(const plan *expected, const plan *actual, lane_set compared);

/* Reads again the one value that `watched` names, and counts it if it is beyond its tolerance. */
divergence watched_difference(const plan *expected, const plan *actual, divergence watched);

/* |actual - expected| for a lane's type; infinite for a NaN, or for a struct's integer member. */
double distance_between(lane_type type, uint32_t expected, uint32_t actual);
double value_of(lane_type type, uint32_t bits);

json_t *divergence_json(const plan *source, const divergence *found);
void divergence_describe(text *words, const plan *source, const divergence *found);

#endif
