/* The reference back end: runs the stages of ref/ in the plan's own lanes, on OpenMP threads or
 * on a game's. */
#ifndef REF_BACKEND_H
#define REF_BACKEND_H

#include "core/backend.h"

/* Builds of the same source. */
typedef enum { SIMD_AUTO, SIMD_OFF, SIMD_BASELINE, SIMD_AVX2, SIMD_AVX512 } simd_level;
extern const char *const simd_names[]; /* ended by NULL */

enum { REF_MAX_THREADS = 1024 };

/* A game's job system, as brs_jobs describes it. */
typedef struct {
    void *(*enqueue)(void *context, void (*work)(void *argument), void *argument);
    void (*finish)(void *context, void *handle);
    void *context;
} ref_jobs;

typedef struct {
    int threads; /* the most; 0 for as many as OpenMP offers. One works while the machine is busy */
    simd_level simd;
    bool divide_all; /* cut even the smallest dispatch into a share for each thread, to test that */
    ref_jobs jobs;   /* if it has functions, they run the other threads' part */
    const struct ref_stage *const *stages; /* if not NULL, a build to run in place of `simd`'s */
} ref_options;

backend *ref_backend_create(const plan *source, ref_options options, failure *why);

/* Runs only the live elements of a task from `begin`, a multiple of GROUP_SIZE, to `end`. */
void ref_run_elements(const plan *source, task work, uint32_t begin, uint32_t end);

/* Every stage that there is, by name, and then NULL. */
const stage *ref_stage_at(uint32_t index);
uint32_t ref_stage_index(const char *name); /* that of the NULL, if there is none */

int ref_default_threads(void);
bool ref_has_simd(simd_level level); /* in this build, and on this processor */
simd_level ref_best_simd(void);

#endif
