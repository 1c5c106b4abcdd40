/* Goes on from a wrong dispatch, in exact math, to the instruction and the work group. */
#ifndef CONFORMANCE_EXAMINE_H
#define CONFORMANCE_EXAMINE_H

#include "conformance/heartbeat.h"
#include "conformance/reproducer.h"

typedef struct {
    gpu_device *device;
    form_choice form;
    const plan *before, *after; /* `ref`'s lanes */
    task work;
    divergence found;
    heartbeat sign;
    const reproducer_source *whole;
    const char *stem; /* of the reproducer's files, or NULL to write none */
    json_t *result;   /* the case, with its "divergence" */
    text *words;      /* its detail */
} suspect;

/* Adds "instruction" and "rewrites" to the divergence, and "work_group" to the case. What it cannot
 * do it says in the detail, since the case has failed already. */
void examine(const suspect *source);

/* Writes <stem>.comp, and notes its path in `result` as "glsl". */
bool examine_write_glsl(const char *stage_name, const char *stem, json_t *result, failure *why);

#endif
