/* What the engine needs of a back end: run some tasks of a plan. */
#ifndef CORE_BACKEND_H
#define CORE_BACKEND_H

#include "core/plan.h"

typedef enum { MATH_EXACT, MATH_NATIVE } math_mode;
static const char *const math_names[] = {"exact", "native", NULL};

/* Seconds on the back end's own clock, from the start of the job's first task. */
typedef struct {
    double start, end;
    double blank; /* what the clock gave for no work at all, just before: the cost of timing */
} task_time;

/* One trip to the back end; on Vulkan, one submit. */
typedef struct {
    lane_set upload; /* taken from the host's copy first */
    const task *tasks;
    size_t task_count;
    lane_set download;       /* current in the host's copy afterwards */
    task_time *times;        /* NULL, or one for each task, if the back end `times_tasks` */
    const lane_range *edits; /* taken from the host's copy first, as `upload` is */
    size_t edit_count;
    /* It may wait for the next job's submit. What it uploads is taken now, so the host may go on
     * to change its copy. Such a job has no download and no times. */
    bool deferred;
    /* Only for a back end that can `collect`: `execute` returns once the job is on its way, and its
     * downloads reach the host's copy when it is collected. Such a job has no times. */
    bool detached;
    const lane_range *reads; /* downloaded too, by a job that is neither deferred nor detached */
    size_t read_count;
} job;

enum { MOST_DETACHED_JOBS = 4 }; /* that are not yet collected */

/* Totals since the back end was made. */
typedef struct {
    uint64_t submits, dispatches, barriers, uploaded_bytes;
    uint64_t working_bytes; /* memory held beyond the host's copy of the lanes */
    double compile_seconds;
} backend_counters;

/* A copy of some lanes in a back end's own memory. */
typedef struct lane_store lane_store;

/* A back end borrows its plan and belongs to one thread at a time. */
typedef struct backend backend;
struct backend {
    bool (*execute)(backend *self, const job *work, failure *why);
    void (*destroy)(backend *self);
    /* These three are NULL in a back end that works in the host's copy of the lanes. A copy of
     * ranges, which may not overlap, is ordered with the jobs and may be deferred as they are. */
    lane_store *(*create_store)(backend *self, lane_set kept, failure *why);
    bool (*copy_store)(backend *self, lane_store *store, const lane_range *ranges, size_t count,
                       bool restores, failure *why);
    void (*destroy_store)(backend *self, lane_store *store);
    /* These two are NULL there as well. The first takes the results of the oldest detached job and
     * sets `*collected`, unless that job is unfinished and it is not to `wait`. The second gives
     * the VkBuffer of a lane. */
    bool (*collect)(backend *self, bool wait, bool *collected, failure *why);
    uint64_t (*lane_buffer)(backend *self, size_t lane);
    bool times_tasks;
    backend_counters counters;
};

#endif
