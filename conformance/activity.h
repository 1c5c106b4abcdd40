/* What the driver is being asked to do. The worker tells of it beforehand, so that a crash, a hang
 * or a failed call can be laid to a stage. */
#ifndef CONFORMANCE_ACTIVITY_H
#define CONFORMANCE_ACTIVITY_H

#include "core/backend.h"

typedef enum { ACTIVITY_NONE, ACTIVITY_COMPILING, ACTIVITY_SUBMIT, ACTIVITY_TASKS } activity_kind;

typedef struct {
    activity_kind kind;
    math_mode math;
    uint32_t stage;         /* being compiled: an index for shader_stage_at */
    substep_range substeps; /* of a submit */
    uint32_t begin, end;    /* of some tasks of such a submit */
} activity;

typedef struct {
    void (*tell)(void *context, activity next); /* may be NULL */
    void *context;
} activity_sink;

static inline void activity_tell(activity_sink sink, activity next) {
    if (sink.tell)
        sink.tell(sink.context, next);
}

#endif
