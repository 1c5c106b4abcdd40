/* Atomic exchange and compare-exchange, alone and in contended loops. The loops add, so their
 * order does not matter. */
#include "ref/common/atomics.h"
#include "ref/math/words.h"

static void compute(probe_input in, uint *out) {
    out[0] = in.a;
    out[1] = in.c & 1 ? in.a : in.b;
    out[2] = out[1] == in.b ? in.c : out[1];
    out[3] = in.a + in.b;
    out[4] = out[3] ^ in.c;
    out[5] = out[4] & in.b;
    const uint other = in.place ^ MATH_NEIGHBOUR, a = in.group[0][other], b = in.group[1][other];
    const uint last = ((a + b) ^ in.group[2][other]) & b;
    out[6] = last < a ? last : a;
    for (uint i = 0; i < GROUP_SIZE; i++)
        out[7] +=
            in.group[1][i] % MATH_GROUP_BINS == in.place % MATH_GROUP_BINS ? in.group[0][i] : 0;
}

REF_STAGE(math, exchange, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++) {
        give_all(lane->words, args, element, compute, lane->operands);
        const probe_input in = input_of(lane->operands, args, element);
        atomic_add(&lane->sums[in.c % MATH_BINS], (int)in.a);
    }
}
