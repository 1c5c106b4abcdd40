/* A plan: one system's lanes, and the dispatches that make up its substeps. It is built once and
 * never depends on what a lane holds, so a back end can prepare everything in advance. */
#ifndef CORE_PLAN_H
#define CORE_PLAN_H

#include "core/lane.h"
#include "core/stage.h"

enum { PLAN_MAX_FAULTS = 8, PLAN_MAX_REBINDS = 6 };

/* A stretch of substeps. One of length 0 stands for the whole run. */
typedef struct {
    uint32_t first, length;
} substep_range;

typedef struct {
    const stage *stage;
    uint32_t count;  /* elements */
    uint32_t period; /* it runs in the substeps that are multiples of this */
    uint8_t lanes[STAGE_MAX_SLOTS];
    uint32_t arguments[STAGE_MAX_ARGUMENT_BYTES / 4];
    substep_range during;
} dispatch;

/* One dispatch in one substep: the unit of work that back ends take. */
typedef struct {
    uint32_t dispatch;
    uint32_t substep;
} task;

typedef struct {
    const char *lane;
    const char *cause;
} fault_kind;

typedef struct {
    lane lanes[MAX_LANES];
    size_t lane_count;
    dispatch *dispatches;
    size_t dispatch_count;
    fault_kind faults[PLAN_MAX_FAULTS];
    uint32_t fault_count;
    /* The first failure while building. Later calls do nothing, so one check serves many. */
    failure trouble;
} plan;

/* A slot is bound to the lane of its own name: in stage lab.burn, slot `phase` to "lab.phase", and
 * slot `air_oxygen` to "air.oxygen". `bind` overrides that, so one stage can serve many lanes. */
typedef struct {
    const stage *stage;
    uint32_t count;
    uint32_t period; /* 0 means every substep */
    const void *arguments;
    struct {
        const char *slot;
        const lane *lane;
    } bind[PLAN_MAX_REBINDS];
} dispatch_request;

/* Adds a zeroed lane, which the plan owns. NULL once the plan is in trouble. */
lane *plan_add_lane(plan *target, const char *name, lane_kind kind, lane_type type, uint32_t count,
                    uint32_t planes);
void plan_add_dispatch(plan *target, dispatch_request request);
void plan_add_dispatch_during(plan *target, dispatch_request request, substep_range during);

/* Adds a dispatch that zeroes an integer lane. */
void plan_add_clear(plan *target, const lane *cleared, uint32_t period);

/* Reserves a word of the "faults" lane and returns its index. The strings must be static. */
uint32_t plan_add_fault(plan *target, const char *lane_name, const char *cause);

/* False, with the first failure, if building has gone wrong. */
bool plan_check(const plan *source, failure *why);
void plan_release(plan *target);

const lane *plan_find_lane(const plan *source, const char *name); /* or NULL */
/* One component of a lane that is known to exist. */
void *plan_values(const plan *source, const char *name, uint32_t plane);
lane_set plan_select(const plan *source, unsigned kinds);

/* Elements dispatched in a mean substep, and at least 1: a measure of cost that needs no clock. */
double plan_mean_work(const plan *source);

/* Lists the tasks of `substeps` substeps from `first`. The caller frees the result. */
task *plan_tasks(const plan *source, uint32_t first, uint32_t substeps, size_t *count,
                 failure *why);

/* The lanes that some tasks bind, or only those that they write. */
lane_set plan_touched(const plan *source, const task *tasks, size_t count, bool written_only);

/* Copies the chosen lanes between the host storage of two plans of one scene. */
void plan_copy_lanes(plan *target, const plan *source, lane_set chosen);

#endif
