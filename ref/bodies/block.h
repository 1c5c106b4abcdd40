/* How a stage whose inputs are scattered is vectorised. For a block of elements it loads a record
 * each, runs one pure function on them all in a SIMD loop, and stores the results. A record is a
 * struct of floats alone, and a block keeps its records' like members side by side.
 *
 * The loop always takes the whole block, so a block starts zeroed. */
#ifndef REF_BODIES_BLOCK_H
#define REF_BODIES_BLOCK_H

#include "ref/bodies/algebra.h"
#include "systems/bodies/solver_layout.h"

#define BLOCK_WORDS(record) (sizeof(record) / sizeof(float) * BODIES_BLOCK)
#define UNROLL_RECORD PRAGMA(GCC unroll 128)

INLINE int block_count(int first, int end) {
    return end - first < BODIES_BLOCK ? end - first : BODIES_BLOCK;
}

INLINE void put_record(float *block, int index, const void *record, int bytes) {
    const int words = bytes / (int)sizeof(float);
    UNROLL_RECORD
    for (int word = 0; word < words; word++)
        block[word * BODIES_BLOCK + index] = ((const float *)record)[word];
}

INLINE void get_record(const float *block, int index, void *record, int bytes) {
    const int words = bytes / (int)sizeof(float);
    UNROLL_RECORD
    for (int word = 0; word < words; word++)
        ((float *)record)[word] = block[word * BODIES_BLOCK + index];
}

#endif
