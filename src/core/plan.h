/* A plan: one system's lanes, and the dispatches that make up its substeps. Its standing
 * dispatches are declared once and never depend on what a lane holds, so a back end can prepare
 * everything in advance. Orders, which may come at any time, reuse what it has prepared. */
#ifndef CORE_PLAN_H
#define CORE_PLAN_H

#include "core/lane.h"
#include "core/stage.h"

enum { PLAN_MAX_FAULTS = 8, PLAN_MAX_REFUSALS = 8, PLAN_MAX_REBINDS = 8, PLAN_MAX_PARTS = 8 };

typedef struct {
    uint32_t first, length;
} substep_range;

typedef enum {
    RUNS_ALWAYS,   /* in the substeps that are multiples of its period */
    RUNS_ON_ORDER, /* a standby, which only lends its stage and lanes to orders */
    RUNS_BEFORE,   /* an order: once, before substep `during.first` */
    RUNS_DURING,   /* an order: in each substep of `during`, after the standing dispatches */
} dispatch_timing;

typedef struct {
    const stage *stage;
    uint32_t count;      /* elements; of a list, the most */
    uint8_t extent_slot; /* of a list: 1 + the slot whose `list_extent` counts it; else 0 */
    uint32_t period;
    uint8_t lanes[STAGE_MAX_SLOTS];
    uint32_t arguments[STAGE_MAX_ARGUMENT_BYTES / 4];
    dispatch_timing timing;
    substep_range during;
    uint32_t standing; /* its own index, or an order's standby's: what a back end has prepared */
    uint32_t part;     /* in a joint plan, whose substeps it goes by */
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

typedef struct plan plan;

typedef struct {
    plan *own;       /* borrowed, as its lanes' storage is */
    int64_t substep; /* clock units */
    uint32_t first_lane, first_dispatch;
} plan_part;

struct plan {
    lane lanes[MAX_LANES];
    size_t lane_count;
    lane_set edited;      /* changed on the host since the back end last saw them */
    dispatch *dispatches; /* the standing ones, then the orders not yet done, as they came */
    size_t dispatch_count, standing_count;
    fault_kind faults[PLAN_MAX_FAULTS];
    uint32_t fault_count;
    const char *refusals[PLAN_MAX_REFUSALS];
    uint32_t refusal_count;
    /* The first failure while building. Later calls do nothing, so one check serves many. */
    failure trouble;

    /* Only in a joint plan. Its tasks carry their own parts' substeps. */
    plan_part parts[PLAN_MAX_PARTS];
    size_t part_count;
    int64_t substep; /* the shortest of the parts' */
};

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

/* Adds a dispatch over a list. Its elements are counted, when its turn comes, by the `list_extent`
 * in that READ slot. They may not exceed `request.count`, and the shader must ignore any past them.
 */
void plan_add_list_dispatch(plan *target, const char *counted_by, dispatch_request request);

/* Lets a stage be ordered, over at most `request.count` elements. A stage has one standby. */
void plan_add_standby(plan *target, dispatch_request request);

/* Has a stage run once, before that substep. The state after that many substeps shows its work,
 * if it is ordered by then. An event that it emits counts as one of the substep that follows. */
void plan_order(plan *target, const stage *ordered, uint32_t count, const void *arguments,
                uint32_t substep);
void plan_order_during(plan *target, const stage *ordered, uint32_t count, const void *arguments,
                       substep_range during);

/* Adds a dispatch just as it is. */
void plan_append(plan *target, const dispatch *call);

/* Forgets the orders that are done once that many substeps are. */
void plan_retire(plan *target, uint32_t substeps);

/* Gives a plan the orders of another of its scene. A failure is kept in `trouble`. */
void plan_copy_orders(plan *target, const plan *source);

/* Adds a dispatch that zeroes an integer lane. */
void plan_add_clear(plan *target, const lane *cleared, uint32_t period);

/* Reserves a word of the "faults" lane and returns its index. The strings must be static. */
uint32_t plan_add_fault(plan *target, const char *lane_name, const char *cause);

/* Names a cause for which a stage may turn a command down, and returns its code. The stage puts
 * that in the one word of the "refusal" lane, which is no part of the state. The string must be
 * static. */
uint32_t plan_add_refusal(plan *target, const char *cause);

/* False, with the first failure, if building has gone wrong. */
bool plan_check(const plan *source, failure *why);
void plan_release(plan *target);

const lane *plan_find_lane(const plan *source, const char *name); /* or NULL */
/* One component of a lane that is known to exist. */
void *plan_values(const plan *source, const char *name, uint32_t plane);
/* The same, to be changed and then uploaded whole. It is for state lanes that no stage writes:
 * the host's copy of any other may be stale. */
void *plan_edit(plan *target, const char *name, uint32_t plane);
lane_set plan_select(const plan *source, unsigned kinds);

/* The lane that counts a list's dispatch, or NULL. */
const lane *plan_extent_lane(const plan *source, const dispatch *call);
/* The elements of a dispatch, going by the host's copy of the lanes. */
uint32_t plan_live_count(const plan *source, const dispatch *call);

/* Elements dispatched in a mean substep, and at least 1: a measure of cost that needs no clock. */
double plan_mean_work(const plan *source);

/* Lists the tasks of `substeps` substeps from `first`, with the orders due before each and before
 * the next. The caller frees the result. */
task *plan_tasks(const plan *source, uint32_t first, uint32_t substeps, size_t *count,
                 failure *why);

/* The lanes that some tasks bind, or only those that they write. */
lane_set plan_touched(const plan *source, const task *tasks, size_t count, bool written_only);

/* Copies the chosen lanes between the host storage of two plans of one scene. */
void plan_copy_lanes(plan *target, const plan *source, lane_set chosen);

/* Joint plans. */

/* Adds a system's lanes and standing dispatches. Its orders follow once all have joined. */
void plan_join(plan *joint, plan *own, const char *system, int64_t substep);

/* Moves the orders and the edits that the parts have been given to the joint plan. */
void plan_take_orders(plan *joint);

/* In a joint plan every lane's name starts with its system's. False if that is too long. */
bool joint_lane_name(const char *system, const char *own_name, char name[LANE_NAME_SIZE]);
lane_set plan_part_lanes(const plan *joint, size_t part, lane_set own);

/* The substeps of another length that end by the end of these, or within half of one of these. */
uint32_t clock_substeps(uint32_t substeps, int64_t substep, int64_t other_substep);

/* Those that a part has done once the plan has done so many. A plan with no parts is its part 0. */
uint32_t plan_part_substeps(const plan *source, size_t part, uint32_t substeps);

#endif
