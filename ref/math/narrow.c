/* Arithmetic on 8-bit and 16-bit integers, alone, in vectors and in shared memory. */
#include "ref/math/words.h"

static void compute(probe_input in, uint *out) {
    out[0] = (uint)sign_extended(in.a * in.b + in.c, 8);
    out[1] = (uint)sign_extended(in.a * in.b - in.c, 16);
    out[2] = (uint)(sign_extended(in.a, 8) >> (in.c & 7)) ^ (in.b & 0xffff) >> (in.c & 15);
    for (uint at = 0; at < 32; at += 8)
        out[3] |= (((in.a >> (24 - at)) + (in.b >> at)) & 0xff) << at;
    out[4] = ((in.a >> 16) * in.b & 0xffff) | in.a * (in.b >> 16) << 16;
    out[5] = (uint)(sign_extended(in.a, 8) < sign_extended(in.b, 8)) +
             2 * (uint)((in.a & 0xffff) < (in.b & 0xffff));
    out[6] = in.group[0][in.place ^ MATH_NEIGHBOUR] & 0xff;
    out[7] = (uint)sign_extended(in.group[1][in.place ^ MATH_NEIGHBOUR], 16);
}

REF_STAGE(math, narrow, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++)
        give_all(lane->words, args, element, compute, lane->operands);
}
