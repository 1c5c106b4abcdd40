/* Signed and unsigned quotients and remainders, by variables and by constants. */
#include "ref/math/words.h"

static void compute(probe_input in, uint *out) {
    const int a = (int)in.a, shifted = (int)in.b >> in.c % 32;
    const int b = shifted == 0 || shifted == -1 ? 3 : shifted;
    out[0] = (uint)(a / b);
    out[1] = (uint)(a % b);
    out[2] = (uint)(a % 7 + 16 * (a % -5));
    out[3] = (uint)(a % 8 + 16 * (a % -4));
    out[4] = (uint)(a / 7) ^ (uint)(a / -16);
    out[5] = in.a / (uint)b + in.a / 7;
    out[6] = in.a % (uint)b + in.a % 1000;
    out[7] = (uint)((a & INT32_MAX) % ((b & UINT16_MAX) + 1));
}

REF_STAGE(math, remainders, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++)
        give_all(lane->words, args, element, compute, lane->operands);
}
