/* The tasks of a stretch of substeps, from a plan and its systems' queues. */
#ifndef CORE_SCHEDULE_H
#define CORE_SCHEDULE_H

#include "core/queue.h"

/* A queue for each part of the plan, or just one for a plan that has none. */
typedef struct {
    const plan *plan;
    const queue *queues[PLAN_MAX_PARTS];
} schedule;

/* Lists the tasks of those substeps, with the one-shots that are due before each and before the
 * next. The caller frees the result, which holds until a queue changes. */
task *schedule_tasks(const schedule *source, substep_range during, size_t *count, failure *why);

/* Elements dispatched in a mean substep, and at least 1: a measure of cost that needs no clock. */
double schedule_mean_work(const schedule *source);

#endif
