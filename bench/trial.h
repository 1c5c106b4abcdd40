/* A trial: one scene, timed in every variant over the same substeps. */
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "bench/timing.h"

typedef struct {
    scene *scene;
    const scene_family *family; /* set in a point of a size sweep, which gets whole times only */
    bool optional;              /* a point that a slow variant may leave out */
    bool brief;                 /* a software device leaves out native math */
    char *source;               /* the text of a scene that a family wrote */
    uint32_t first, substeps;
    timing *timings; /* in the order of the lineup, less the forms that the scene lacks */
    size_t timing_count;

    /* Only while it is open. */
    world *origin, *expected, *runners[MAX_VARIANTS];
} trial;

/* Chooses the window and runs `ref` through it for the result to expect. With `substeps` at 0 the
 * window is sized by the plan's work, never by a clock, so that two runs time the same thing.
 * Close the trial whether or not this succeeds. */
bool trial_open(trial *target, const lineup *variants, uint32_t substeps, failure *why);

/* Leaves out of an open trial each variant that, going by the next smaller point of the sweep,
 * would take over a second a run. */
void trial_leave_out_slow(trial *target, const trial *smaller);

/* Warms up, then lets the variants take turns. With `repetitions` at 0, each gets nine turns, or
 * as few as three if it is slow. */
void trial_run(trial *target, size_t repetitions);

void trial_close(trial *target); /* the timings stay */
void trial_release(trial *target);

/* The timing on `ref` as it runs by default, if it counts; else NULL. */
const timing *trial_ref(const trial *source);

#endif
