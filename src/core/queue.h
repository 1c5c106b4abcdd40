/* A system's queue: the work that its scene or a command has asked for once, and that is not yet
 * done. Each system has its own, alone or beside others. It is part of a world's state. */
#ifndef CORE_QUEUE_H
#define CORE_QUEUE_H

#include "core/plan.h"

enum { QUEUE_MAX_UPLOADS = 64 };

/* A run of one of the plan's templates. */
typedef struct {
    uint32_t dispatch, count;
    /* With a length of 0 it runs once, before substep `first`. Otherwise it runs in each of those
     * substeps, after the recurring dispatches. */
    substep_range during;
    uint32_t arguments[STAGE_MAX_ARGUMENT_WORDS];
} one_shot;

/* Start from {plan}. */
typedef struct {
    const plan *plan;
    one_shot *items; /* as they came */
    size_t count;

    /* What the host has changed since the back end last saw it. */
    lane_set edited_lanes;
    lane_range edited[QUEUE_MAX_UPLOADS];
    size_t edited_count;

    /* The first failure while adding. Later calls do nothing, so one check serves many. */
    failure trouble;
} queue;

/* Has a stage run once, before that substep. The state after that many substeps shows its work,
 * if it is queued by then. An event that it emits counts as one of the substep that follows. */
void queue_add(queue *target, const stage *wanted, uint32_t count, const void *arguments,
               uint32_t substep);
void queue_add_during(queue *target, const stage *wanted, uint32_t count, const void *arguments,
                      substep_range during);

/* Has some bytes of a lane uploaded, which the host has changed or is about to. It is for values
 * that no stage writes: the host's copy of any other may be stale. It cannot fail. */
void queue_upload(queue *target, const void *changed, size_t bytes);

/* Element `index` of a lane of such elements, to be changed and then uploaded. */
void *queue_edit(queue *target, const char *lane_name, size_t index, size_t element_bytes);
#define QUEUE_EDIT(target, type, lane_name, index) \
    ((type *)queue_edit(target, lane_name, (size_t)(index), sizeof(type)))

/* False, with the first failure, if adding has gone wrong. */
bool queue_check(const queue *source, failure *why);

/* Forgets the one-shots that are done once that many of the system's substeps are. */
void queue_retire(queue *target, uint32_t substeps);

/* Gives a queue the one-shots of another of its scene. */
void queue_copy(queue *target, const queue *source);
void queue_release(queue *target);

#endif
