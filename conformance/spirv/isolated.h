/* One dispatch with copies of just its lanes, to be run again and again with changed shaders. */
#ifndef CONFORMANCE_SPIRV_ISOLATED_H
#define CONFORMANCE_SPIRV_ISOLATED_H

#include "conformance/examine.h"
#include "conformance/spirv/editor.h"

typedef struct {
    const suspect *source;
    stage declared; /* with a slot for the spare lane, if there is one */
    dispatch call;
    task work;
    plan before, expected, actual;
    lane_set written; /* without the spare lane */
    word_list code;
    embedded_file shaders[2];
    backend *runner;
} isolated_dispatch;

/* With `spare_words`, it binds one more lane after the stage's own. */
isolated_dispatch *isolated_create(const suspect *source, uint32_t spare_words,
                                   stage_access spare_access, failure *why);
void isolated_destroy(isolated_dispatch *self);

/* The spare lane's words in one of its plans. */
uint32_t *isolated_spare(const plan *source);

/* Takes the code, and compiles it for the runs that follow. */
bool isolated_load(isolated_dispatch *self, word_list code, failure *why);

/* Runs it from `before`, and compares `actual` with `expected`. */
bool isolated_run(isolated_dispatch *self, divergence *found, failure *why);

#endif
