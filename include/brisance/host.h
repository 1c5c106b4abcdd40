/* A game's own allocator and job system, in place of ours. brisance.h includes this file. */
#ifndef BRISANCE_HOST_H
#define BRISANCE_HOST_H

#include "brisance.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Give both functions or neither. They are called only within calls on the world, and by
 * brs_checkpoint_destroy, on the caller's thread. */
typedef struct brs_allocator {
    void *(*allocate)(void *context, size_t size); /* aligned as by malloc, or NULL */
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} brs_allocator;

typedef void brs_job(void *argument);

/* Give both functions or neither. For each batch of substeps, a world on BRS_BACKEND_REF enqueues
 * one job fewer than its `threads`, works alongside them, and then finishes each. The jobs take
 * their work from one pool, so one that starts late finds none and returns at once. */
typedef struct brs_jobs {
    /* Has job(argument) run on any thread, and returns a handle. It may instead run the job at
     * once, or not at all, and return NULL. */
    void *(*enqueue)(void *context, brs_job *job, void *argument);
    /* Returns, on the same thread, once that job has ended or will never start. */
    void (*finish)(void *context, void *handle);
    void *context;
} brs_jobs;

/* Start from brs_default_host_options(), and hand `&options` to whatever makes a world: its `size`
 * tells that the rest follows. The contexts must last as long as the world and its checkpoints. */
typedef struct brs_host_options {
    brs_options options;
    brs_allocator allocator;
    brs_jobs jobs;
} brs_host_options;

BRS_API brs_host_options brs_default_host_options(void);

#ifdef __cplusplus
}
#endif

#endif
