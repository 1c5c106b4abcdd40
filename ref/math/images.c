/* Stores, loads and atomics on storage images of two formats. Each invocation reads what its
 * neighbour wrote. */
#include "ref/math/words.h"

static void compute(probe_input in, uint *out) {
    const uint other = in.place ^ MATH_NEIGHBOUR;
    for (uint i = 0; i < 4; i++)
        out[i] = (uint)sign_extended(in.group[1][other] >> 8 * i, 8);
    out[4] = in.group[0][other];
    out[5] = in.a + in.group[1][other];
    out[6] = out[4] + in.b > in.group[2][other] ? out[4] + in.b : in.group[2][other];
    out[7] = 4; /* the components that a format lacks read as 0, 0 and 1 */
}

REF_STAGE(math, images, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++)
        give_all(lane->words, args, element, compute, lane->operands);
}
