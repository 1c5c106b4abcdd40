/* Stores to single components of vectors, in variables and in shared memory. Four invocations
 * fill each shared vector. */
#include "ref/math/words.h"

static void compute(probe_input in, uint *out) {
    out[0] = in.a;
    out[1] = in.b;
    out[2] = in.c;
    out[3] = in.a ^ in.b;
    out[in.c % 4] = ~in.a;
    if (in.b & 16) {
        out[3] = out[0];
        out[1] = out[2];
    }
    out[in.a % 4] += out[in.b % 4];
    const uint first = (in.place ^ MATH_NEIGHBOUR) / 4 * 4;
    for (uint i = 0; i < 4; i++)
        out[4 + i] = in.group[0][first + i];
    out[6] += in.group[1][first];
    out[5] ^= in.group[2][first + 1];
}

REF_STAGE(math, components, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++)
        give_all(lane->words, args, element, compute, lane->operands);
}
