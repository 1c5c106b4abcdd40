/* Makes a shader write down what its invocations compute, in one more lane: the trace. */
#ifndef CONFORMANCE_SPIRV_RECORD_H
#define CONFORMANCE_SPIRV_RECORD_H

#include "conformance/spirv/editor.h"

/* The trace begins with a request for a window of invocations, and each of those then has a region
 * of `capacity` words. The first word of a region counts the words that were due, itself included.
 * For each block that ran they are its label, and the words of its recorded results. */
typedef struct {
    uint32_t first, count, capacity;
} trace_window;

/* Words are written this many at a time, so a region that overflows may lack that many more. */
enum { TRACE_CHUNK = 32 };

typedef struct {
    const spirv_index *index;
    uint32_t binding;
    uint32_t group_size;         /* invocations are numbered group by group */
    const uint32_t *begin, *end; /* the instructions that are to be checked */
    bool *recorded;              /* by id: their results and operands */
} recording_plan;

/* Fills `recorded`, which must have room for every id. */
void recording_choose(recording_plan *chosen);
word_list with_recording(const recording_plan *chosen);

#endif
