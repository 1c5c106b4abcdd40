/* Judges an inexact device's substep. A value beyond its tolerance may be one that fell the other
 * way at a threshold. To tell, the substep is rerun on `ref` with nudged values: the device's value
 * is sound if it is within tolerance of the range that the reruns span. */
#ifndef CONFORMANCE_STEP_JUDGE_H
#define CONFORMANCE_STEP_JUDGE_H

#include "conformance/divergence.h"
#include "conformance/heartbeat.h"
#include "engine/world.h"

/* Start from {0}, and pass the same one for each substep. */
typedef struct {
    double worst[MAX_LANES]; /* of each lane, as a share of its tolerance */
    double recent;           /* likewise over all lanes, since the caller last cleared it */
    size_t borderline;       /* values that only a rerun explained */
    divergence beyond;       /* the first that none did */
} step_errors;

/* `expected` and `actual` have each taken one substep from `before`. `spare` is a world on `ref`
 * for the reruns; it is made when first needed, and the caller destroys it. */
typedef struct {
    const world *before, *expected, *actual;
    world *spare;
    ref_options ref;
    heartbeat sign;
} step_judge;

bool judge_step(step_judge *judge, step_errors *total, failure *why);

#endif
