/* Subgroup sums, scans, ballots, votes and shuffles. No result depends on the size of a subgroup
 * or on who is in it: the shader gives totals of the work group, and differences between two ways
 * to the same value. */
#include "ref/math/words.h"

INLINE bool is_chosen(uint c) {
    return (c & 48) != 0;
}

static void compute(probe_input in, uint *out) {
    for (uint i = 0; i < GROUP_SIZE; i++) {
        out[0] += in.group[0][i];
        out[1] = in.group[1][i] > out[1] ? in.group[1][i] : out[1];
        out[2] += is_chosen(in.group[2][i]);
        out[3] ^= is_chosen(in.group[2][i]) ? in.group[0][i] : 0;
    }
    out[4] = in.a;
    out[5] = in.b;
    out[6] = is_chosen(in.c);
    out[7] = in.a;
}

REF_STAGE(math, subgroups, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++)
        give_all(lane->words, args, element, compute, lane->operands);
}
