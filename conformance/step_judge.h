/* Judges an inexact device's substep. A value beyond its tolerance may be one that fell the other
 * way at a threshold. To tell, the substep is rerun on `ref` with nudged values: the device's value
 * is sound if it is within tolerance of the range that the reruns span. No nudge makes a b - a b
 * other than 0, as fusing does, so half of the reruns fuse. */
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

/* `expected` and `actual` have each taken one substep from `before`. Release it after its last
 * substep. */
typedef struct {
    const world *before, *expected, *actual;
    world *spares[2]; /* for the reruns, made when first needed; the second one fuses */
    ref_options ref;
    heartbeat sign;
} step_judge;

bool judge_step(step_judge *judge, step_errors *total, failure *why);
void step_judge_release(step_judge *judge);

#endif
