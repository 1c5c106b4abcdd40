/* A plan: the declarations of some lanes, the dispatches that recur in its substeps, and templates
 * of those that run once. It never changes once it is built, and never depends on what a lane
 * holds, so a back end can prepare everything in advance. core/queue.h has what does change. */
#ifndef CORE_PLAN_H
#define CORE_PLAN_H

#include "core/lane.h"
#include "core/stage.h"

enum { PLAN_MAX_FAULTS = 8, PLAN_MAX_REFUSALS = 8, PLAN_MAX_REBINDS = 8, PLAN_MAX_PARTS = 8 };

typedef struct {
    uint32_t first, length;
} substep_range;

typedef struct {
    const stage *stage;
    uint32_t count;      /* elements; of a list or a template, the most */
    uint8_t extent_slot; /* of a list: 1 + the slot whose `list_extent` counts it; else 0 */
    uint32_t period;     /* it runs in the substeps that are multiples of this; 0 in a template */
    uint16_t lanes[STAGE_MAX_SLOTS];
    uint32_t arguments[STAGE_MAX_ARGUMENT_WORDS];
    uint32_t part; /* in a world's plan, the system whose substeps it goes by */
} dispatch;

/* One run of a dispatch or of a template: the unit of work that back ends take. */
typedef struct {
    uint32_t dispatch;
    uint32_t substep;
    uint32_t count;
    const uint32_t *arguments; /* borrowed from the plan or from a queue */
} task;

typedef struct {
    const char *lane;
    const char *cause; /* NULL in a clamp, which has the next two instead */
    uint32_t event;
    float limit;
} fault_kind;

typedef struct plan plan;

typedef struct {
    const plan *own; /* borrowed, as its lanes' storage is */
    int64_t substep; /* clock units */
    uint32_t first_lane, first_dispatch;
} plan_part;

struct plan {
    lane lanes[MAX_LANES];
    size_t lane_count;
    dispatch *dispatches;
    size_t dispatch_count;
    fault_kind faults[PLAN_MAX_FAULTS];
    uint32_t fault_count;
    const char *refusals[PLAN_MAX_REFUSALS];
    uint32_t refusal_count;
    /* The first failure while building. Later calls do nothing, so one check serves many. */
    failure trouble;

    /* Only in the plan of a world of several systems. Its tasks carry their own parts' substeps. */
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

/* The same with a lane, or NULL, for each slot: it takes the place of that of the slot's name. */
void plan_add_bound_dispatch(plan *target, dispatch_request request, const lane *const *lanes);

/* Adds a dispatch over a list. Its elements are counted, when its turn comes, by the `list_extent`
 * in that READ slot. They may not exceed `request.count`, and the shader must ignore any past them.
 */
void plan_add_list_dispatch(plan *target, const char *counted_by, dispatch_request request);

/* Lets a stage be queued, over at most `request.count` elements. A stage has one template. */
void plan_add_template(plan *target, dispatch_request request);

/* Binds to one lane each slot that is bound to another, in the dispatches from `first` on. */
void plan_rebind(plan *target, size_t first, const lane *old_lane, const lane *new_lane);

/* Adds a dispatch that zeroes an integer lane. */
void plan_add_clear(plan *target, const lane *cleared, uint32_t period);

/* Reserves a word of the "faults" lane and returns its index. The strings must be static. */
uint32_t plan_add_fault(plan *target, const char *lane_name, const char *cause);

/* Reserves such a word for a limit that a stage holds values to. A mark in it stops nothing: the
 * first one becomes an event of that kind, with no object, and with the limit as its value. */
uint32_t plan_add_clamp(plan *target, const char *lane_name, uint32_t event_kind, float limit);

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
lane_set plan_select(const plan *source, unsigned kinds);

/* The lane that counts a list's dispatch, or NULL. */
const lane *plan_extent_lane(const plan *source, const dispatch *call);
/* The elements of a task, going by the host's copy of the lanes. */
uint32_t plan_live_count(const plan *source, task work);

/* A recurring dispatch, in that substep. */
task plan_task(const plan *source, size_t index, uint32_t substep);

/* The lanes that some tasks bind, or only those that they write. */
lane_set plan_touched(const plan *source, const task *tasks, size_t count, bool written_only);

/* Copies the chosen lanes between the host storage of two plans of one scene. */
void plan_copy_lanes(const plan *target, const plan *source, lane_set chosen);

/* The plan of a world of several systems, each of which is a part of it. */

/* Adds a system's lanes and dispatches. */
void plan_join(plan *whole, const plan *own, const char *system, int64_t substep);

/* In such a plan every lane's name starts with its system's. False if that is too long. */
bool world_lane_name(const char *system, const char *own_name, char name[LANE_NAME_SIZE]);
lane_set plan_part_lanes(const plan *whole, size_t part, lane_set own);

/* The substeps of another length that end by the end of these, or within half of one of these. */
uint32_t clock_substeps(uint32_t substeps, int64_t substep, int64_t other_substep);

/* Those that a part has done once the plan has done so many. A plan with no parts is its part 0. */
uint32_t plan_part_substeps(const plan *source, size_t part, uint32_t substeps);

#endif
