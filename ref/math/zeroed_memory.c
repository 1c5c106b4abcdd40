/* Shared memory that must start as zeros. Each group leaves it dirty for the next. */
#include "ref/math/words.h"

static void compute(probe_input in, uint *out) {
    for (uint i = 0; i < MATH_RESULTS; i++)
        out[i] = in.group[0][in.place ^ MATH_NEIGHBOUR] + i;
}

REF_STAGE(math, zeroed_memory, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++)
        give_all(lane->words, args, element, compute, lane->operands);
}
